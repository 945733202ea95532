"""`crews bench speed`: our time beside the best hand-made set-up's, on the same file and threads."""
