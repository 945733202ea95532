"""Llama-architecture safetensors to GGUF, one tensor in memory at a time and with no torch."""

import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, Any

import gguf
import numpy as np
from numpy.typing import NDArray
from pydantic import Field, TypeAdapter, ValidationError

from crews.errors import EngineError
from crews.models import stop
from crews.models.conversion.gguf_tokens import write_vocabulary
from crews.models.conversion.weights import Tensor, read_json, shard_names, tensors
from crews.progress import progress

Config = dict[str, Any]  # config.json


def _count(most: int) -> TypeAdapter[int]:
    return TypeAdapter(Annotated[int, Field(gt=0, le=most)])


_MALFORMED = (LookupError, ValueError, TypeError, AttributeError, ArithmeticError, RecursionError, FileNotFoundError)
_COUNT = _count(2**32 - 1)
_AMOUNT: TypeAdapter[float] = TypeAdapter(Annotated[float, Field(gt=0, lt=1e38)])
_NUMBERS: dict[str, TypeAdapter[Any]] = {
    **dict.fromkeys(("hidden_size", "intermediate_size", "head_dim", "sliding_window"), _COUNT),
    **dict.fromkeys(("num_hidden_layers", "num_attention_heads", "num_key_value_heads"), _count(1024)),
    "vocab_size": _count(2**21),
    **dict.fromkeys(("max_position_embeddings", "original_max_position_embeddings"), _COUNT),
    **dict.fromkeys(("rms_norm_eps", "rope_theta", "factor", "low_freq_factor", "high_freq_factor"), _AMOUNT),
}


@contextmanager
def converting(name: str) -> Iterator[None]:
    """Turn what is wrong with a model's files into one plain error."""
    try:
        yield
    except _MALFORMED as error:
        reason = f"{error} is missing from its files" if isinstance(error, KeyError) else error
        if isinstance(error, FileNotFoundError):
            reason = f"it has no {Path(error.filename).name}"
        raise EngineError(f"Cannot convert {name}: {reason}. Choose a ready GGUF of it, or another model.") from None


def read_config(folder: Path) -> Config:
    """config.json with its defaults filled in. What we cannot convert faithfully raises ValueError."""
    config = _checked(read_json(folder / "config.json"))
    architecture = config["architectures"][0]
    if architecture not in ("LlamaForCausalLM", "MistralForCausalLM"):
        raise ValueError(f"its architecture is {architecture}, and only Llama and Mistral convert")
    if "quantization_config" in config:
        raise ValueError("its weights are already quantised in another format")
    if config.get("hidden_act", "silu") != "silu":
        raise ValueError(f"its activation is {config['hidden_act']}, not silu")
    rope = _checked(config.get("rope_parameters") or config.get("rope_scaling") or {})
    rope = {"rope_type": rope.get("type", "default"), "rope_theta": config.get("rope_theta", 10000)} | rope
    if rope["rope_type"] not in ("default", "linear", "llama3"):
        raise ValueError(f"its RoPE scaling is {rope['rope_type']}, and only linear and llama3 convert")
    heads = config["num_attention_heads"]
    return {"num_key_value_heads": heads, "head_dim": config["hidden_size"] // heads} | config | {"rope": rope}


def _checked(settings: Config) -> Config:
    checked = {key: value for key, value in settings.items() if value is not None}
    for key in checked.keys() & _NUMBERS:
        try:
            checked[key] = _NUMBERS[key].validate_python(checked[key])
        except ValidationError:
            raise ValueError(f"{key} in config.json cannot be {checked[key]!r}") from None
    return checked


def preview(folder: Path) -> Config:
    """Try all of a conversion that needs no weights."""
    config = read_config(folder)
    _write_metadata(gguf.GGUFWriter(None, "llama"), folder, config)
    shard_names(folder)
    return config


def shapes(config: Config) -> dict[str, tuple[int, ...]]:
    """The weights of a model with this config, by their GGUF names."""
    width, inner, words = config["hidden_size"], config["intermediate_size"], config["vocab_size"]
    query, key = (config[f"num_{kind}_heads"] * config["head_dim"] for kind in ("attention", "key_value"))
    layer = {
        "attn_norm": (width,),
        "attn_q": (query, width),
        "attn_k": (key, width),
        "attn_v": (key, width),
        "attn_output": (width, query),
        "ffn_norm": (width,),
        "ffn_gate": (inner, width),
        "ffn_up": (inner, width),
        "ffn_down": (width, inner),
    }
    found: dict[str, tuple[int, ...]] = {"token_embd.weight": (words, width), "output_norm.weight": (width,)}
    if not config.get("tie_word_embeddings"):
        found["output.weight"] = (words, width)
    for number in range(config["num_hidden_layers"]):
        found |= {f"blk.{number}.{name}.weight": shape for name, shape in layer.items()}
    return found


def write_shape(writer: gguf.GGUFWriter, config: Config) -> None:
    context: int = config["max_position_embeddings"]
    # llama.cpp has no sliding window for this architecture, so it is faithful only within the window.
    writer.add_context_length(min(context, int(config.get("sliding_window", context))))
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_key_length(config["head_dim"])
    writer.add_value_length(config["head_dim"])
    writer.add_rope_dimension_count(config["head_dim"])
    writer.add_rope_freq_base(config["rope"]["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_vocab_size(config["vocab_size"])
    if config["rope"]["rope_type"] == "linear":
        writer.add_rope_scaling_type(gguf.RopeScalingType.LINEAR)
        writer.add_rope_scaling_factor(config["rope"]["factor"])


def write_headers(writer: gguf.GGUFWriter) -> None:
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()


def convert(folder: Path, target: Path, name: str) -> None:
    """Write the model in `folder` as a GGUF with the very same values, ready for quantising."""
    with converting(name), closing(gguf.GGUFWriter(target, "llama")) as writer:
        config = read_config(folder)
        weights = _weights(folder, config)
        writer.add_name(name)
        _write_metadata(writer, folder, config)
        factors = _rope_factors(config)
        if factors is not None:
            writer.add_tensor_info("rope_freqs.weight", factors.shape, factors.dtype, factors.nbytes)
        for key, tensor in weights.items():
            if len(tensor.shape) == 1:  # llama.cpp wants norms and biases as F32
                writer.add_tensor_info(key, tensor.shape, np.dtype(np.float32), 4 * tensor.shape[0])
            else:
                kind = gguf.GGMLQuantizationType[tensor.kind]
                writer.add_tensor_info(key, tensor.shape, tensor.dtype, tensor.size, kind)
        write_headers(writer)
        if factors is not None:
            writer.write_tensor_data(factors)
        with progress(f"Converting {name}", sum(tensor.size for tensor in weights.values())) as advance:
            for key, tensor in weights.items():
                stop.check()
                writer.write_tensor_data(_values(key, tensor, config["head_dim"]))
                advance(tensor.size)


def _write_metadata(writer: gguf.GGUFWriter, folder: Path, config: Config) -> None:
    write_shape(writer, config)
    write_vocabulary(writer, folder, config["vocab_size"])


def _weights(folder: Path, config: Config) -> dict[str, Tensor]:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    expected = shapes(config)
    weights = {}
    for source, tensor in tensors(folder).items():
        name = names.get_name(source, try_suffixes=(".weight", ".bias")) or source
        if source.endswith(".rotary_emb.inv_freq") or (name == "output.weight" and name not in expected):
            continue  # copies of what llama.cpp derives
        shape = expected.get(name.replace(".bias", ".weight"))
        if shape is None or tensor.shape != (shape[:1] if name.endswith(".bias") else shape):
            raise ValueError(f"the tensor {source} does not match config.json")
        weights[name] = tensor
    if missing := expected.keys() - weights.keys():
        raise ValueError(f"the tensor {min(missing)} is missing")
    return weights


def _values(name: str, tensor: Tensor, head_size: int) -> NDArray[Any]:
    values = tensor.floats() if len(tensor.shape) == 1 else tensor.raw()
    if ".attn_q." in name or ".attn_k." in name:
        # Transformers rotates the two halves of a head against each other; llama.cpp rotates neighbours.
        halves = values.reshape(-1, 2, head_size // 2, *values.shape[1:])
        return halves.swapaxes(1, 2).reshape(values.shape)
    return values


def _rope_factors(config: Config) -> NDArray[np.float32] | None:
    """Llama 3 slows the long wavelengths by `factor`, keeps the short ones, and blends those between."""
    rope, size = config["rope"], config["head_dim"]
    if rope["rope_type"] != "llama3":
        return None
    wavelengths = 2 * math.pi * float(rope["rope_theta"]) ** (np.arange(0, size, 2) / size)
    low, high = rope["low_freq_factor"], rope["high_freq_factor"]
    kept = np.clip((rope["original_max_position_embeddings"] / wavelengths - low) / (high - low), 0, 1)
    return np.asarray(1 / ((1 - kept) / rope["factor"] + kept), np.float32)
