"""A background process that keeps crewAI and the model loaded, so that a repeat command starts at once."""
