"""Models: where they come from, how their prompts look, and the engines that run them."""
