"""Reading English text with word lists and patterns. No language model is involved."""
