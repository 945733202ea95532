"""The assistant crew at work: routing a question, and planning, doing and reviewing a job of several steps."""
