"""Checking the values of a call against the conversation."""
