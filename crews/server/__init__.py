"""`crews serve`: the calling pipeline behind OpenAI's HTTP API."""
