"""Questions about a table, which code computes over all of its rows."""
