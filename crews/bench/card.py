"""The best hand-made set-up: the publisher's own tool prompt, with no gate and no grammar."""

import json
import re
from pathlib import Path
from typing import Any

import json_repair

from crews.bench.cases import Made
from crews.bench.files import read_text
from crews.bench.peers import StockLLM, function_schema, read_arguments
from crews.config.folders import private_folder
from crews.errors import UsageError
from crews.models import found, store
from crews.models.catalogue import DEFAULT, Model, resolve

_SLOT = re.compile(r"\{\{ *tools *\}\}")
# The cards say nothing of how to answer from results, so these words are ours.
_ANSWER = (
    "Answer the user briefly. Use the tool results if there are any, and say so if a tool failed. "
    "If the request needs live data or an action and there is no result, say that you cannot do it."
)


def card_prompt(choice: str | None) -> str:
    """The tool prompt in a model's card. `choice` is the model, or the card's own file."""
    default = None if choice else store.find(None)
    choice = choice or (default.name if default else DEFAULT.name)
    card = Path(choice) if choice.lower().endswith(".md") else _card_of(choice)
    blocks = re.findall(r'Template\("""(.*?)"""', read_text(card), re.DOTALL) if card else []
    if prompt := next((str(block) for block in blocks if _SLOT.search(block)), None):
        return prompt
    raise UsageError(
        f"Found no tool prompt in the model card of {choice}. Use --arm stock, which scores the model's own "
        'chat template, or give --card a .md file that holds Template("""... {{ tools }} ...""").'
    )


def _card_of(choice: str) -> Path | None:
    model = resolve(choice)
    if not isinstance(model, Model):
        return None
    if model.folder:
        return model.folder / "README.md"
    kept = private_folder("cards") / f"{model.repository.replace('/', '--')}.md"
    copies = [*(folder / "README.md" for folder in found.snapshots(model.repository)), kept]
    if copy := next(filter(Path.is_file, copies), None):
        return copy
    from crews.models.download import download
    from crews.models.hub import Repository

    repository = Repository(model.repository, patient=False)
    download(repository, repository.describe("README.md"), kept)
    return kept


class CardLLM(StockLLM):
    """Calls come from the card's prompt. When it gives no new call, a plain prompt writes the answer."""

    prompt: str

    def supports_function_calling(self) -> bool:
        return True

    def call(self, messages: Any, tools: Any = None, *args: Any, **kwargs: Any) -> Any:
        history = _history(messages)
        text, calls = self._propose(history) if tools else ("", [])
        if fresh := [call for call in calls if call not in self._proposed]:
            self._proposed += fresh
            functions = [{"name": call.tool, "arguments": json.dumps(call.arguments)} for call in fresh]
            return [{"id": f"call{n}", "type": "function", "function": f} for n, f in enumerate(functions)]
        if text and not history:
            return text  # it declined, or said what is missing
        results = "".join(f"\n\n{turn['content']}" for turn in history if turn["role"] == "user")
        return self._ask(_ANSWER, [{"role": "user", "content": self._case.ask + results}])

    def first_reply(self) -> str:
        text, self._proposed = self._propose([])
        return text

    def _propose(self, history: list[dict[str, str]]) -> tuple[str, list[Made]]:
        tools = json.dumps(list(map(function_schema, self._case.tools)))
        system = f"{_SLOT.sub(lambda _: tools, self.prompt)}\n\n{self._case.system}".rstrip()
        reply = self._ask(system, [{"role": "user", "content": self._case.ask}, *history])
        block = re.search(r"<tool_call>(.*?)(</tool_call>|$)", reply, re.DOTALL)
        if not block and not reply.lstrip().startswith("["):
            return reply, []
        parsed = json_repair.loads(block[1] if block else reply)
        calls = [c for c in (parsed if isinstance(parsed, list) else [parsed]) if isinstance(c, dict)]
        return "", [
            Made(str(call.get("name")), read_arguments(call.get("arguments") or {})) for call in calls
        ]

    def _ask(self, system: str, turns: list[dict[str, str]]) -> str:
        return str(super().call([{"role": "system", "content": system}, *turns]))


def _history(messages: list[dict[str, Any]]) -> list[dict[str, str]]:
    """Earlier calls and their results, as text."""
    turns: list[dict[str, str]] = []
    for message in messages:
        if functions := [call["function"] for call in message.get("tool_calls") or ()]:
            calls = [{"name": f["name"], "arguments": read_arguments(f["arguments"])} for f in functions]
            turns.append({"role": "assistant", "content": f"<tool_call>{json.dumps(calls)}</tool_call>"})
            turns.append({"role": "user", "content": "Tool results:"})
        elif message["role"] == "tool":
            turns[-1]["content"] += f"\n{message.get('name', '')}: {message['content']}"
    return turns
