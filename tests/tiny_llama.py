"""A tiny Llama with random weights, saved as Transformers would, and its forward pass in numpy."""

import json
import shutil
from importlib.resources import files

import numpy as np
from gguf.vocab import bytes_to_unicode

HEAD = 16
CONFIG = {
    "architectures": ["LlamaForCausalLM"],
    "model_type": "llama",
    "hidden_size": 64,
    "intermediate_size": 96,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "max_position_embeddings": 4096,
    "rms_norm_eps": 1e-5,
    "rope_theta": 10000.0,
    "rope_scaling": None,
    "vocab_size": 320,
    "bos_token_id": 1,
    "eos_token_id": 2,
}
LAYER = {
    "input_layernorm": (64,),
    "self_attn.q_proj": (64, 64),
    "self_attn.k_proj": (32, 64),
    "self_attn.v_proj": (32, 64),
    "self_attn.o_proj": (64, 64),
    "post_attention_layernorm": (64,),
    "mlp.gate_proj": (96, 64),
    "mlp.up_proj": (96, 64),
    "mlp.down_proj": (64, 96),
}


def save(folder, kind="BF16", shards=1, sentencepiece=False, **changes):
    """Returns the weights, whose values every kind holds exactly."""
    folder.mkdir(parents=True, exist_ok=True)
    config = CONFIG | ({"vocab_size": 32768} if sentencepiece else {}) | changes
    (folder / "config.json").write_text(json.dumps(config))
    _save_tokenizer(folder, sentencepiece)
    shapes = {"model.embed_tokens": (config["vocab_size"], 64), "model.norm": (64,)}
    shapes |= {f"model.layers.{n}.{name}": shape for n in range(2) for name, shape in LAYER.items()}
    if not config.get("tie_word_embeddings"):
        shapes["lm_head"] = shapes["model.embed_tokens"]
    random = np.random.default_rng(0)
    weights = {
        f"{name}.weight": (random.integers(-32, 32, shape) / 128 + (len(shape) == 1)).astype(np.float32)
        for name, shape in shapes.items()
    }
    names = [f"model-{n + 1:05}-of-{shards:05}.safetensors" for n in range(shards)]
    homes = {name: names[n % shards] if shards > 1 else "model.safetensors" for n, name in enumerate(weights)}
    for file in set(homes.values()):
        _save_tensors(folder / file, {name: weights[name] for name in weights if homes[name] == file}, kind)
    if shards > 1:
        (folder / "model.safetensors.index.json").write_text(json.dumps({"weight_map": homes}))
    return weights


def _save_tensors(path, weights, kind):
    header, data = {"__metadata__": {"format": "pt"}}, b""
    for name, values in weights.items():
        stored = {
            "F32": values,
            "F16": values.astype("<f2"),
            "BF16": (values.view("<u4") >> 16).astype("<u2"),
        }
        start, data = len(data), data + stored[kind].tobytes()
        header[name] = {"dtype": kind, "shape": values.shape, "data_offsets": [start, len(data)]}
    text = json.dumps(header).encode()
    path.write_bytes(len(text).to_bytes(8, "little") + text + data)


def _save_tokenizer(folder, sentencepiece):
    settings = {"bos_token": "<s>", "eos_token": "</s>", "chat_template": "{{ messages[0].content }}"}
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))
    if sentencepiece:
        source = files("mistral_common") / "data" / "mistral_instruct_tokenizer_240323.model.v3"
        shutil.copyfile(source, folder / "tokenizer.model")
        return
    # In the layout that models on the hub have.
    special, merges = ["<unk>", "<s>", "</s>"], ["t h", "th e", "Ġ w", "Ġw e", "e r", "Ġ the", "i n", "Ġ in", "Ġwe t"]
    pieces = [*special, *bytes_to_unicode().values(), *(merge.replace(" ", "") for merge in merges)]
    flags = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False) | {"special": True}
    words = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True, "use_regex": True}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [{"id": number, "content": text} | flags for number, text in enumerate(special)],
        "pre_tokenizer": {"type": "Sequence", "pretokenizers": [{"type": "Digits", "individual_digits": True}, words]},
        "model": {"type": "BPE", "vocab": {piece: number for number, piece in enumerate(pieces)}, "merges": merges},
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))


def logits(weights, tokens, slowing=1.0):
    """For the last token. `slowing` divides the rotary frequencies."""
    count = len(tokens)
    angles = np.outer(np.arange(count), 10000.0 ** -(np.arange(0, HEAD, 2) / HEAD) / slowing)
    cos, sin = (np.tile(wave(angles), 2) for wave in (np.cos, np.sin))

    def norm(x, scale):
        return x / np.sqrt((x * x).mean(-1, keepdims=True) + 1e-5) * scale

    def rotate(x):
        return x * cos + np.concatenate([-x[..., HEAD // 2 :], x[..., : HEAD // 2]], -1) * sin

    x = weights["model.embed_tokens.weight"][tokens]
    for n in range(2):
        w = {name.split(".")[-1]: weights[f"model.layers.{n}.{name}.weight"].T for name in LAYER}
        y = norm(x, w["input_layernorm"])
        q, k, v = ((y @ w[f"{part}_proj"]).reshape(count, -1, HEAD).swapaxes(0, 1) for part in "qkv")
        scores = np.tril(np.exp(rotate(q) @ rotate(k).repeat(2, 0).swapaxes(1, 2) / HEAD**0.5))
        mixed = scores / scores.sum(-1, keepdims=True) @ v.repeat(2, 0)
        x = x + mixed.swapaxes(0, 1).reshape(count, -1) @ w["o_proj"]
        y = norm(x, w["post_attention_layernorm"])
        gate = y @ w["gate_proj"]
        x = x + (gate / (1 + np.exp(-gate)) * (y @ w["up_proj"])) @ w["down_proj"]
    output = weights.get("lm_head.weight", weights["model.embed_tokens.weight"])
    return output @ norm(x[-1], weights["model.norm.weight"])
