"""Making a quantised GGUF from safetensors."""
