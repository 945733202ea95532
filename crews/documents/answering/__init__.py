"""From the passages that a search finds to a checked answer."""
