"""A strict stand-in for LM Studio, built from its documentation and its users' reports.

Chat only, with a JSON schema but no grammar or log-probs. Its template, like the one in Mistral v0.3's GGUF
files, refuses a system message and broken alternation, and drops `tools` unseen.

    python -m tests.lm_studio PORT --model smollm2-1.7b
"""

import argparse
import re
import threading
from contextlib import suppress

from crews.config.settings import load_settings
from crews.errors import TooLong
from crews.models import usage
from crews.models.chat import Chat, Message
from crews.models.engine import Json, Reply, Sampling
from crews.models.loading import open_engine
from tests.mock_server import MockServer, chunk

EMBEDDER = "text-embedding-nomic-embed-text-v1.5"
_TEMPLATE_ERROR = 'Error rendering prompt with jinja template: "{}".'


class Replies:
    """Enough of an engine for the stand-in. A reply is a text, or a function of the Chat and the shape."""

    name, context_size = "mistral-7b-instruct-v0.3", 4096

    def __init__(self, replies):
        self._replies = list(replies)

    def count(self, chat):
        return sum(len(message.content) // 3 + 4 for message in chat.messages)

    def generate(self, chat, shape, sampling, on_text):
        reply = self._replies.pop(0) if len(self._replies) > 1 else self._replies[0]
        text = reply(chat, shape) if callable(reply) else reply
        for word in re.findall(r"\s*\S+", text):
            usage.record(generated=1)
            on_text(word)
        return Reply(text)


class LMStudio(MockServer):
    """`source` is an Engine, or a list of replies of which the last repeats.

    `overflow` is what a prompt beyond the window gets: "refuse", "cut" (its middle is dropped unseen) or
    "empty". `api` is "v1" for the routes of version 0.4, or "v0" for the earlier ones.
    """

    def __init__(self, source, port=0, *, window=None, loaded=True, overflow="refuse", api="v1", key=None):
        routes = {
            "/v1/models": self._models,
            "/api/v0/models": self._models_v0,
            "/v1/chat/completions": self._chat,
        }
        if api == "v1":
            routes |= {"/api/v1/models": self._models_v1, "/api/v1/models/load": self._load}
        super().__init__(routes, port)
        self.engine = Replies(source) if isinstance(source, list) else source
        self.window, self.loaded = window or self.engine.context_size, loaded
        self.overflow, self.key = overflow, key
        self.refusals = []

    def answer(self, exchange):
        if self.key and exchange.headers.get("Authorization") != f"Bearer {self.key}":
            exchange.reply({"error": {"message": "An API token is required.", "code": "invalid_api_key"}}, 401)
        else:
            super().answer(exchange)

    def unknown(self, exchange):
        exchange.reply({"error": f"Unexpected endpoint or method. ({exchange.command} {exchange.path})"})

    def _models(self, exchange):
        names = (EMBEDDER, self.engine.name)
        exchange.reply({"data": [{"id": n, "object": "model", "owned_by": "organization_owner"} for n in names]})

    def _models_v0(self, exchange):
        model = {"id": self.engine.name, "type": "llm", "state": "not-loaded", "max_context_length": 32768}
        if self.loaded:
            model |= {"state": "loaded", "loaded_context_length": self.window}
        exchange.reply({"data": [{"id": EMBEDDER, "type": "embeddings", "state": "loaded"}, model]})

    def _models_v1(self, exchange):
        def entry(key, kind, loaded):
            instances = [{"id": key, "config": {"context_length": self.window}}] if loaded else []
            return {"key": key, "type": kind, "max_context_length": 32768, "loaded_instances": instances}

        exchange.reply({"models": [entry(EMBEDDER, "embedding", True), entry(self.engine.name, "llm", self.loaded)]})

    def _load(self, exchange):
        self.loaded, self.window = True, exchange.body.get("context_length", self.window)
        exchange.reply({"instance_id": self.engine.name, "status": "loaded", "load_time_seconds": 0.1})

    def _chat(self, exchange):
        if problem := _problem(exchange.body):
            return self._refuse(exchange, problem)
        self.loaded = True  # on the first request; and the loaded model answers under any name
        chat = Chat("", tuple(Message(turn["role"], turn["content"] or "") for turn in exchange.body["messages"]))
        while self.overflow == "cut" and self.engine.count(chat) >= self.window:
            text = "\n".join(message.content for message in chat.messages)
            chat = Chat("", (Message("user", text[: len(text) // 3] + text[-len(text) // 3 :]),))
        if self.overflow == "empty" and self.engine.count(chat) >= self.window:
            return exchange.event(chunk("", "stop"))
        if self.engine.count(chat) < self.window:
            with suppress(TooLong):
                return self._complete(exchange, chat)
        self._refuse(exchange, f"The model is loaded with context length of only {self.window} tokens.")

    def _refuse(self, exchange, problem):
        self.refusals.append(problem)
        exchange.reply({"error": problem}, 400)

    def _complete(self, exchange, chat):
        body = exchange.body
        wanted = body.get("response_format", {}).get("json_schema")
        limit = max(body.get("max_tokens") or 0, 0) or None
        sampling = Sampling(limit, body.get("temperature", 0.8), body.get("top_p", 0.95), body.get("seed"))
        send = (lambda text: exchange.event(chunk(text))) if body.get("stream") else (lambda _: None)
        with usage.metered() as spent:
            reply = self.engine.generate(chat, wanted and Json(wanted["schema"]), sampling, send)
        finish = "length" if reply.cut else "stop"
        counts = {"prompt_tokens": self.engine.count(chat), "completion_tokens": spent.generated}
        counts["total_tokens"] = sum(counts.values())
        if not body.get("stream"):
            message = {"role": "assistant", "content": reply.text}
            choice = {"index": 0, "message": message, "logprobs": None, "finish_reason": finish}
            return exchange.reply({"model": self.engine.name, "choices": [choice], "usage": counts})
        exchange.event(chunk(finish=finish))
        if body.get("stream_options", {}).get("include_usage"):
            exchange.event({"choices": [], "usage": counts})
        exchange.event(b"data: [DONE]\n\n")


def _problem(body):
    roles = [turn["role"] for turn in body["messages"]]
    if isinstance(body.get("tool_choice"), dict):
        return "Invalid tool_choice type: 'object'. Supported string values: none, auto, required"
    if body.get("response_format", {}).get("type", "text") not in ("json_schema", "text"):
        return "'response_format.type' must be 'json_schema' or 'text'"
    if set(roles) - {"user", "assistant"}:
        return _TEMPLATE_ERROR.format("Only user and assistant roles are supported!")
    if roles != ["user", "assistant"] * (len(roles) // 2) + ["user"]:
        return _TEMPLATE_ERROR.format("Conversation roles must alternate user/assistant/user/assistant/...")
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("port", type=int)
    parser.add_argument("--model", default="smollm2-1.7b", help="a catalogue name, or the path of a .gguf")
    arguments = parser.parse_args()
    engine = open_engine(load_settings(model=arguments.model, base_url=""))
    with LMStudio(engine, arguments.port) as server, suppress(KeyboardInterrupt):
        print(f"{engine.name} at {server.url}/v1", flush=True)
        threading.Event().wait()


if __name__ == "__main__":
    main()
