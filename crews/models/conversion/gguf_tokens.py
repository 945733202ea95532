"""Writing a tokenizer into a GGUF. What llama.cpp would split differently raises ValueError."""

import json
import tempfile
from pathlib import Path
from typing import Any

from gguf import GGUFWriter, SpecialVocab, TokenType
from sentencepiece import SentencePieceProcessor

from crews.models.conversion.weights import read_json

_WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*"
    r"|\s*[\r\n]+|\s+(?!\S)|\s+"
)
_GPT2_WORDS = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"
_UPPER, _LOWER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_CASED_WORDS = (
    rf"[^\r\n\p{{L}}\p{{N}}]?{_UPPER}*{_LOWER}+|[^\r\n\p{{L}}\p{{N}}]?{_UPPER}+{_LOWER}*"
    r"|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
# llama.cpp has each way of splitting text built in, under a name.
_SPLITTERS: dict[tuple[str, ...], str] = {
    (_GPT2_WORDS, "bytes"): "gpt-2",
    ("digits", _GPT2_WORDS, "bytes"): "smollm",
    (_WORDS, "bytes"): "llama-bpe",
    (_CASED_WORDS, "bytes"): "tekken",
}


def write_vocabulary(writer: GGUFWriter, folder: Path, size: int) -> None:
    """Write the tokens, special ids and chat template of a Hugging Face model folder."""
    path = folder / "tokenizer_config.json"
    settings = read_json(path) if path.is_file() else {}
    added = {int(number): token for number, token in settings.get("added_tokens_decoder", {}).items()}
    is_sentencepiece = (folder / "tokenizer.model").is_file()
    special = _special_tokens(folder, size, with_merges=not is_sentencepiece)
    if is_sentencepiece:
        if (path := folder / "added_tokens.json").is_file():
            added = {number: {"content": text} for text, number in read_json(path).items()} | added
        write_sentencepiece(writer, folder / "tokenizer.model", size, added)
        if settings.get("add_prefix_space") is not None:
            writer.add_add_space_prefix(settings["add_prefix_space"])
    else:
        _write_bpe(writer, read_json(folder / "tokenizer.json"), size, added)
        special.add_special_token.setdefault("bos", False)
    special.add_to_gguf(writer, quiet=True)


def write_sentencepiece(writer: GGUFWriter, path: Path, size: int, added: dict[int, Any]) -> None:
    model = SentencePieceProcessor()
    try:
        model.LoadFromSerializedProto(path.read_bytes())
    except RuntimeError:
        raise ValueError(f"{path.name} is not a SentencePiece model") from None
    tests = {
        TokenType.UNKNOWN: model.IsUnknown,
        TokenType.CONTROL: model.IsControl,
        TokenType.UNUSED: model.IsUnused,
        TokenType.BYTE: model.IsByte,
    }
    tokens = {
        n: (model.IdToPiece(n), next((kind for kind, test in tests.items() if test(n)), TokenType.NORMAL))
        for n in range(model.GetPieceSize())
    }
    scores = {n: model.GetScore(n) for n in tokens} | dict.fromkeys(added, -1000.0)
    _write_tokens(writer, "llama", "default", tokens, added, size)
    writer.add_token_scores([scores.get(n, -10000.0) for n in range(size)])


def _special_tokens(folder: Path, size: int, with_merges: bool) -> SpecialVocab:
    """SpecialVocab opens the files itself and rejects a byte order mark, so it gets clean copies."""
    with tempfile.TemporaryDirectory() as clean:
        for name in ("config.json", "tokenizer.json", "tokenizer_config.json", "chat_template.json"):
            if (folder / name).is_file():
                Path(clean, name).write_text(json.dumps(read_json(folder / name)), encoding="utf-8")
        if (template := folder / "chat_template.jinja").is_file():
            Path(clean, template.name).write_text(template.read_text("utf-8-sig"), encoding="utf-8")
        return SpecialVocab(clean, load_merges=with_merges, n_vocab=size)


def _write_bpe(writer: GGUFWriter, tokenizer: dict[str, Any], size: int, added: dict[int, Any]) -> None:
    splitter = tokenizer.get("pre_tokenizer") or {}
    steps = [each for step in splitter.get("pretokenizers", [splitter]) for each in _steps(step)]
    # Version 2.0 of the file has the step to bytes in its model.
    name = _SPLITTERS.get((*steps, "bytes") if tokenizer["model"].get("byte_level") else tuple(steps))
    is_normalized = tokenizer.get("normalizer") or tokenizer.get("piece_normalizer")
    if name is None or tokenizer["model"].get("type") != "BPE" or is_normalized:
        raise ValueError("it has no tokenizer.model, and its tokenizer.json splits text in an unknown way")
    tokens = {number: (text, TokenType.NORMAL) for text, number in tokenizer["model"]["vocab"].items()}
    added = {token["id"]: token for token in tokenizer.get("added_tokens", [])} | added
    _write_tokens(writer, "gpt2", name, tokens, added, size)


def _steps(step: dict[str, Any]) -> list[str]:
    match {"behavior": "Isolated", "invert": False} | step:
        case {"type": "Digits", "individual_digits": True}:
            return ["digits"]
        case {"type": "ByteLevel", "add_prefix_space": False}:
            return [_GPT2_WORDS, "bytes"] if step.get("use_regex", True) else ["bytes"]
        case {
            "type": "Split",
            "pattern": {"Regex": str(pattern) | {"pattern": str(pattern)}},
            "behavior": "Isolated",
            "invert": False,
        }:
            return [pattern]
    return ["unknown"]


def _write_tokens(
    writer: GGUFWriter,
    model: str,
    splitter: str,
    tokens: dict[int, tuple[str, TokenType]],
    added: dict[int, Any],
    size: int,
) -> None:
    if max(tokens) >= size:
        raise ValueError(f"its tokenizer has more tokens than the {size} in config.json")
    for number, token in added.items():
        text = token["content"]
        # Some models forget to mark their turn markers as special.
        if token.get("special") or (text.startswith("<|") and text.endswith("|>")):
            tokens[number] = text, TokenType.CONTROL
        else:
            tokens[number] = text.replace("▁", " "), TokenType.USER_DEFINED
    listed = [tokens.get(n, (f"[PAD{n}]", TokenType.UNUSED)) for n in range(size)]
    writer.add_tokenizer_model(model)
    writer.add_tokenizer_pre(splitter)
    writer.add_token_list([text for text, _ in listed])
    writer.add_token_types([int(kind) for _, kind in listed])
