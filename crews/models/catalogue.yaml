version: 1
default: mistral-7b
fallback: smollm2-1.7b  # when the hub refuses the default

# title: how its GGUF files are named, whoever published them
# file: its name in the repository; a model with none is converted from safetensors
# quants: those known to be available, the usual one first
# size: bytes of the usual quant; a download takes the true size and hash from the hub
# cache_per_token: bytes of KV cache
models:
  mistral-7b:
    about: the default
    title: Mistral-7B-Instruct-v0.3
    repository: MaziyarPanahi/Mistral-7B-Instruct-v0.3-GGUF
    file: Mistral-7B-Instruct-v0.3.{quant}.gguf
    quants: [q4_k_m, q5_k_m, q6_k, q8_0, q3_k_m, q2_k]
    size: 4372811936
    cache_per_token: 131072
  qwen3-4b:
    about: for 8 GB of memory
    title: Qwen3-4B-Instruct-2507
    repository: unsloth/Qwen3-4B-Instruct-2507-GGUF
    file: Qwen3-4B-Instruct-2507-{quant}.gguf
    quants: [q4_k_m]
    size: 2497281120
    cache_per_token: 147456
  qwen3-1.7b:
    about: small and fast
    title: Qwen3-1.7B
    repository: ggml-org/Qwen3-1.7B-GGUF
    file: Qwen3-1.7B-{quant}.gguf
    quants: [q4_k_m]
    size: 1282439264
    cache_per_token: 114688
  smollm2-1.7b:
    about: the fallback
    title: SmolLM2-1.7B-Instruct
    repository: HuggingFaceTB/SmolLM2-1.7B-Instruct
    quants: [q4_k_m]
    size: 1055609216
    cache_per_token: 196608
  smollm2-360m:
    about: for quick tests
    title: SmolLM2-360M-Instruct
    repository: HuggingFaceTB/SmolLM2-360M-Instruct
    quants: [q8_0]
    size: 386404704
    cache_per_token: 40960

# The small models that read text and write none. The first comes with every pull; the others serve `crews docs`.
# files: our name for each, and its name in the repository
encoders:
  all-minilm-l6-v2:
    about: the embedder
    repository: Xenova/all-MiniLM-L6-v2
    files:
      model.onnx: onnx/model_quantized.onnx
      tokenizer.json: tokenizer.json
  multilingual:
    about: an embedder for documents
    repository: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
    files: &safetensors
      model.safetensors: model.safetensors
      config.json: config.json
      tokenizer.json: tokenizer.json
  ms-marco-minilm:
    about: ranks passages
    repository: cross-encoder/ms-marco-MiniLM-L6-v2
    files: *safetensors
  tinyroberta-squad2:
    about: finds answers in passages
    repository: deepset/tinyroberta-squad2
    files: *safetensors

# The quants that we can make, with rough bits per weight for estimating sizes.
bits:
  q2_k: 3.01
  q3_k_s: 3.5
  q3_k_m: 3.89
  q3_k_l: 4.2
  q4_0: 4.55
  q4_k_s: 4.58
  q4_k_m: 4.83
  q5_k_s: 5.5
  q5_k_m: 5.67
  q6_k: 6.57
  q8_0: 8.5
  f16: 16
