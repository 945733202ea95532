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
from crews.models import store
from crews.models.catalogue import DEFAULT, Model, resolve
from crews.models.store import found

_SLOT = re.compile(r"\{\{ *tools *\}\}")
# The cards say nothing of how to answer from results, so these words are ours.
_GO_ON = "If the request needs a further call, make it. Otherwise return an empty list."
_FROM_RESULTS = "Answer the request briefly, using only the tool results. If a tool failed, say so."
_FROM_NOTHING = "Answer briefly. If the request needs live data or an action, say that you cannot do it."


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
    from crews.models.store.download import download
    from crews.models.store.hub import Repository

    repository = Repository(model.repository, patient=False)
    download(repository, repository.describe("README.md"), kept)
    return kept


class CardLLM(StockLLM):
    """Calls come from the card's prompt. When it gives no new call, a plain prompt writes the answer."""

    prompt: str

    def supports_function_calling(self) -> bool:
        return True

    def call(self, messages: Any, tools: Any = None, *args: Any, **kwargs: Any) -> Any:
        history, results = _history(messages)
        text, calls = self._propose(history) if tools else ("", [])
        if fresh := [call for call in calls if call not in self._proposed]:
            self._proposed += fresh
            functions = [
                {"name": call.tool, "arguments": json.dumps(call.arguments, ensure_ascii=False)} for call in fresh
            ]
            return [{"id": f"call{n}", "type": "function", "function": f} for n, f in enumerate(functions)]
        if results:
            content = f"Tool results:\n{results}\n\nRequest: {self._case.ask}"
            return self._ask(_FROM_RESULTS, [{"role": "user", "content": content}])
        if re.search(r"\?|\b(lack|miss)", text):
            return text  # it says what is missing
        # The card's prompt refuses whatever needs no tool, general knowledge too.
        return self._ask(_FROM_NOTHING, [{"role": "user", "content": self._case.ask}])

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
        return "", [Made(str(call.get("name")), read_arguments(call.get("arguments") or {})) for call in calls]

    def _ask(self, system: str, turns: list[dict[str, str]]) -> str:
        return str(super().call([{"role": "system", "content": system}, *turns]))


def _history(messages: list[dict[str, Any]]) -> tuple[list[dict[str, str]], str]:
    """Earlier calls and their results as turns, and all the results as one text."""
    turns, results = [], []
    for index, message in enumerate(messages):
        if functions := [call["function"] for call in message.get("tool_calls") or ()]:
            calls = [{"name": f["name"], "arguments": read_arguments(f["arguments"])} for f in functions]
            replies = [later["content"] for later in messages[index:] if later["role"] == "tool"]
            pairs = zip(functions, replies, strict=False)
            results.append("\n".join(f"{f['name']}({f['arguments']}) returned: {text}" for f, text in pairs))
            turns.append({"role": "assistant", "content": f"<tool_call>{json.dumps(calls)}</tool_call>"})
            turns.append({"role": "user", "content": f"{results[-1]}\n\n{_GO_ON}"})
    return turns, "\n".join(results)
