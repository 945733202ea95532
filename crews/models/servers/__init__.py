"""Model servers as engines: LM Studio, llama-server, llama_cpp.server, Ollama and other OpenAI-style ones."""
