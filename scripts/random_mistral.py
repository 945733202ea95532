"""Write a GGUF with Mistral v3's real tokenizer and random weights. It answers nonsense.

The tiny form tests prompts and grammars end to end. With --full-size it has the shape and the tensor types of
Mistral-7B at Q4_K_M (4.4 GB), so it shows the real model's speed and memory.
"""

import argparse
import math
from contextlib import closing
from importlib.resources import as_file, files
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Kind
from numpy.typing import NDArray

from crews.models.conversion.convert import Config, shapes, write_headers, write_shape
from crews.models.conversion.gguf_tokens import write_sentencepiece
from crews.progress import progress

FULL: Config = {
    "num_hidden_layers": 32,
    "hidden_size": 4096,
    "intermediate_size": 14336,
    "num_attention_heads": 32,
    "num_key_value_heads": 8,
    "head_dim": 128,
    "vocab_size": 32768,
    "max_position_embeddings": 32768,
    "rms_norm_eps": 1e-5,
    "rope": {"rope_type": "default", "rope_theta": 1e6},
}
TINY = FULL | {
    "num_hidden_layers": 2,
    "hidden_size": 64,
    "intermediate_size": 128,
    "num_attention_heads": 2,
    "num_key_value_heads": 1,
    "head_dim": 32,
}
# Like the template in the common GGUF files of this model: no system role and no tools.
TEMPLATE = (
    "{{ bos_token }}{% for turn in messages %}"
    "{% if turn.role != ['user', 'assistant'][loop.index0 % 2] %}"
    "{{ raise_exception('Roles must alternate user, assistant, user, and so on.') }}"
    "{% elif turn.role == 'user' %}{{ '[INST] ' + turn.content + ' [/INST]' }}"
    "{% else %}{{ turn.content + eos_token }}{% endif %}{% endfor %}"
)


def write(path: Path, full_size: bool = False) -> None:
    config = FULL if full_size else TINY
    plan = [(name, shape, _kind(name, shape, full_size)) for name, shape in shapes(config).items()]
    random = np.random.default_rng(0)
    partial = path.with_name(path.name + ".part")
    with closing(gguf.GGUFWriter(partial, "llama")) as writer:
        writer.add_name("random-mistral")
        writer.add_file_type(gguf.LlamaFileType["MOSTLY_Q4_K_M" if full_size else "ALL_F32"])
        write_shape(writer, config)
        _write_tokenizer(writer)
        for name, shape, kind in plan:
            in_bytes = gguf.quant_shape_to_byte_shape(shape, kind)
            writer.add_tensor_info(name, in_bytes, np.dtype(np.uint8), math.prod(in_bytes), kind)
        write_headers(writer)
        with progress(f"Writing {path.name}", len(plan)) as advance:
            for _, shape, kind in plan:
                writer.write_tensor_data(_values(shape, kind, random))
                advance(1)
    partial.replace(path)


def _write_tokenizer(writer: gguf.GGUFWriter) -> None:
    with as_file(files("mistral_common") / "data" / "mistral_instruct_tokenizer_240323.model.v3") as path:
        write_sentencepiece(writer, path, FULL["vocab_size"], {})
    writer.add_unk_token_id(0)
    writer.add_bos_token_id(1)
    writer.add_eos_token_id(2)
    writer.add_add_bos_token(True)
    writer.add_add_eos_token(False)
    writer.add_chat_template(TEMPLATE)


def _kind(name: str, shape: tuple[int, ...], full_size: bool) -> Kind:
    """Q4_K_M gives six bits to the output, and to two tensors of the outer layers and of every third."""
    if len(shape) == 1 or not full_size:
        return Kind.F32
    if ".attn_v." in name or ".ffn_down." in name:
        layer = int(name.split(".")[1])
        return Kind.Q6_K if layer < 4 or layer >= 28 or layer % 3 == 0 else Kind.Q4_K
    return Kind.Q6_K if name == "output.weight" else Kind.Q4_K


def _values(shape: tuple[int, ...], kind: Kind, random: np.random.Generator) -> NDArray[Any]:
    if len(shape) == 1:
        return np.ones(shape, np.float32)
    if kind == Kind.F32:
        return random.normal(0, 0.1, shape).astype(np.float32)
    weights, size = gguf.GGML_QUANT_SIZES[kind]
    blocks = random.integers(256, size=(math.prod(shape) // weights, size), dtype=np.uint8)
    # Any bits make a valid block, but for its scales. These centre the weights on 0, about 0.02 wide.
    if kind == Kind.Q4_K:
        blocks[:, :4] = np.array([1e-4, 7.5e-4], np.float16).view(np.uint8)
    else:
        blocks[:, -2:] = np.array([1.5e-5], np.float16).view(np.uint8)
    return blocks


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help="the .gguf file to write")
    parser.add_argument("--full-size", action="store_true", help="Mistral-7B's shape, for measuring")
    write(**vars(parser.parse_args()))
