"""A small job that is taught by example. The examples are a fixed prefix, so they are read only once."""

from collections.abc import Mapping

from crews.models.chat import Chat, Message


def taught(instruction: str, examples: Mapping[str, str], text: str) -> Chat:
    turns = [turn for old, new in examples.items() for turn in (Message("user", old), Message("assistant", new))]
    return Chat(instruction, (*turns, Message("user", text)), (), len(turns))
