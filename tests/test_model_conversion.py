import codecs
import json
from contextlib import closing

import gguf
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer

from crews.errors import EngineError
from crews.models.conversion.convert import convert
from crews.models.conversion.quantise import quantise
from crews.models.header import BLOCK_BYTES, read_footprint
from crews.models.library import llama
from scripts import random_mistral
from tests import tiny_llama

LLAMA3 = {
    "rope_type": "llama3",
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 32,
}


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "tiny"


def converted(folder):
    convert(folder, folder.with_suffix(".gguf"), "tiny")
    return folder.with_suffix(".gguf")


def load(path):
    return closing(llama().Llama(str(path), n_ctx=64, n_threads=1, logits_all=True, verbose=False))


@pytest.mark.parametrize(
    ("options", "slowing"),
    [
        ({"kind": "BF16", "shards": 3}, 1),
        ({"kind": "F16", "tie_word_embeddings": True}, 1),
        ({"kind": "F32", "sentencepiece": True, "architectures": ["MistralForCausalLM"]}, 1),
        ({"rope_scaling": {"type": "linear", "factor": 4.0}}, 4),
        ({"rope_scaling": LLAMA3}, np.array([1, 3.33, 8, 8, 8, 8, 8, 8])),
    ],
)
def test_llama_cpp_computes_what_the_original_weights_do(folder, options, slowing):
    weights = tiny_llama.save(folder, **options)
    tokens = list(range(5, 290, 12))
    with load(converted(folder)) as model:
        model.eval(tokens)
        computed = model.scores[len(tokens) - 1]
    assert computed == pytest.approx(tiny_llama.logits(weights, tokens, slowing), abs=0.08)


@pytest.mark.parametrize("is_saved_anew", [False, True])
def test_text_splits_as_in_the_original_tokenizer(folder, is_saved_anew):
    tiny_llama.save(folder)
    if is_saved_anew:  # in version 2.0 of the file
        Tokenizer.from_file(folder / "tokenizer.json").save(folder / "tokenizer.json")
    text = "<s>the weather  in 1984, Минск\n\nwetter</s>"
    with load(converted(folder)) as model:
        tokens = model.tokenize(text.encode(), special=True)
        assert model.metadata["tokenizer.chat_template"] == "{{ messages[0].content }}"
    assert tokens == Tokenizer.from_file(folder / "tokenizer.json").compile().encode(text).ids


def test_files_saved_on_windows_convert_the_same(folder):
    tiny_llama.save(folder, shards=2)
    clean = converted(folder).read_bytes()
    for path in folder.glob("*.json"):
        path.write_bytes(codecs.BOM_UTF8 + path.read_bytes().replace(b"\n", b"\r\n"))
    assert converted(folder).read_bytes() == clean


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"architectures": ["GPT2LMHeadModel"]}, "architecture is GPT2LMHeadModel"),
        ({"rope_scaling": {"rope_type": "yarn"}}, "RoPE scaling is yarn"),
        ({"quantization_config": {}}, "already quantised"),
        ({"hidden_act": "gelu"}, "activation is gelu"),
        ({"rope_theta": float("nan")}, "rope_theta in config.json cannot be nan"),
        ({"rms_norm_eps": None}, "'rms_norm_eps' is missing"),
        ({"num_hidden_layers": 3}, "blk.2.attn_k.weight is missing"),
        ({"intermediate_size": 32}, "does not match config.json"),
        ({"vocab_size": 100}, "more tokens than the 100"),
    ],
)
def test_what_cannot_convert_faithfully_is_refused(folder, changes, reason):
    tiny_llama.save(folder, **changes)
    with pytest.raises(EngineError, match=reason):
        converted(folder)


@pytest.mark.parametrize(
    ("file", "damage", "reason"),
    [
        ("model.safetensors", lambda data: data[:-1], "cut short"),
        ("model.safetensors", lambda _: b"version https://git-lfs", "git lfs pull"),
        ("config.json", lambda data: data[:-1], "config.json is not valid JSON"),
        ("tokenizer.json", lambda data: data.replace(b'"Digits"', b'"Punctuation"'), "unknown way"),
    ],
)
def test_a_damaged_file_is_named(folder, file, damage, reason):
    tiny_llama.save(folder)
    (folder / file).write_bytes(damage((folder / file).read_bytes()))
    with pytest.raises(EngineError, match=reason):
        converted(folder)


def test_an_index_cannot_reach_outside_its_folder(folder):
    tiny_llama.save(folder)
    (folder / "model.safetensors.index.json").write_text(json.dumps({"weight_map": {"a": "../b"}}))
    with pytest.raises(EngineError, match="outside its folder"):
        converted(folder)


def test_a_failure_to_quantise_is_reported(tmp_path):
    (tmp_path / "bad.gguf").write_bytes(b"no model")
    with pytest.raises(EngineError, match="could not quantise tiny to Q8_0"):
        quantise(tmp_path / "bad.gguf", tmp_path / "out.gguf", "q8_0", "tiny", 1)


def test_the_header_gives_the_footprint_and_any_cut_is_noticed(folder):
    tiny_llama.save(folder)
    path = converted(folder)
    data = path.read_bytes()
    footprint = read_footprint(path)
    assert (footprint.cache_per_token, footprint.longest_context) == (2 * 2 * 2 * 16 * 2, 4096)

    @given(st.integers(0, len(data) - 1) | st.integers(0, 9000) | st.just(len(data) - 1))
    def cut(length):
        path.write_bytes(data[:length])
        with pytest.raises(EngineError, match=r"cut short|not a GGUF"):
            read_footprint(path)

    cut()


@pytest.mark.parametrize("is_gguf", [True, False])
def test_a_garbled_header_gives_a_result_or_a_plain_error(folder, is_gguf):
    tiny_llama.save(folder)
    path = converted(folder) if is_gguf else folder / "model.safetensors"
    data = path.read_bytes()

    @settings(max_examples=200 if is_gguf else 40)
    @given(st.integers(0, 2000), st.binary(min_size=1, max_size=8))
    def garble(at, noise):
        path.write_bytes(data[:at] + noise + data[at + len(noise) :])
        try:
            assert read_footprint(path if is_gguf else converted(folder)).size > 0
        except EngineError as error:
            assert "tiny" in str(error)

    garble()


def test_block_sizes_agree_with_the_gguf_package():
    for kind, size in BLOCK_BYTES.items():
        weights, block = gguf.GGML_QUANT_SIZES[kind]
        assert size == block * 256 // weights


def test_the_random_mistral_has_the_real_tokenizer(tmp_path):
    random_mistral.write(tmp_path / "mistral.gguf")
    with load(tmp_path / "mistral.gguf") as model:
        assert model.tokenize(b'[TOOL_CALLS][{"name": "', special=True) == [
            1,
            5,
            1501,
            7567,
            1629,
            2032,
            1113,
        ]
        assert 5 not in model.tokenize(b"[TOOL_CALLS]")
        with pytest.raises(ValueError, match="must alternate"):
            model.create_chat_completion([{"role": "system", "content": "Be brief."}])
