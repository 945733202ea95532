"""All that knows crewAI's insides."""
