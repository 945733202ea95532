"""From a conversation and tools to calls, a question or an answer."""
