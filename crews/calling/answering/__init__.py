"""The final text, checked against the results."""
