"""Whether to call, which tool, and what has to come first."""
