"""An engine with canned replies. Like a server that ignores schemas, it holds them to no shape."""

import json

from crews.calling.deciding import gist
from crews.models import stop, usage
from crews.models.engine import GREEDY, Reply
from crews.models.formats.plain import plain_turns


def calls(*pairs):
    """A reply that makes these (name, arguments) calls."""
    return json.dumps([{"name": name, "arguments": arguments} for name, arguments in pairs])


def asks_gist(chat):
    return gist.INSTRUCTION in chat.system + chat.messages[0].content


class Scripted:
    """Gives the replies in order, and then the last one for ever. A reply may be a function of the chat and shape."""

    name = "scripted"
    gist = ""  # what it says that any request wants done

    def __init__(self, *replies, context_size=4096):
        self.replies, self.context_size, self.chats, self.shapes = list(replies), context_size, [], []

    def count(self, chat):
        return sum(len(turn["content"]) for turn in plain_turns(chat, True)) // 3

    def call_logprob(self, chat):
        return None

    def generate(self, chat, shape=None, sampling=GREEDY, on_text=None):
        stop.check()
        if asks_gist(chat):
            return Reply(self.gist)
        self.chats.append(chat)
        self.shapes.append(shape)
        reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        text = reply(chat, shape) if callable(reply) else reply
        usage.record(evaluated=self.count(chat), generated=len(text.split()))
        for start in range(0, len(text) if on_text else 0, 4):
            on_text(text[start : start + 4])
        return Reply(text)
