"""Prompt formats, chosen from a model's metadata: files get renamed."""

from collections.abc import Collection
from dataclasses import dataclass

from crews.errors import EngineError
from crews.models.formats.base import Format
from crews.models.formats.chatml import Qwen3, SmolLM2
from crews.models.formats.mistral import Mistral
from crews.models.formats.template import OwnTemplate


@dataclass(frozen=True)
class Metadata:
    template: str
    control: Collection[str]  # tokens that are recognised only in a Marker
    added: Collection[str] = ()  # tokens that the engine recognises in any text
    bos: str = ""  # empty unless prompts start with it
    eos: str = ""
    vocabulary_size: int = 0


def choose_format(model: Metadata) -> Format:
    special = {*model.control, *model.added}
    # Later Mistral tokenisers have the same markers, but a larger vocabulary and another layout.
    if {"[INST]", "[TOOL_CALLS]", "[AVAILABLE_TOOLS]"} <= special and model.vocabulary_size == 32768:
        if not model.template or "[INST]" in model.template:
            return Mistral(model.added)
    elif "<|im_start|>" in special and "named SmolLM," in model.template:
        return SmolLM2(model.added)
    elif {"<|im_start|>", "<tool_call>", "<tool_response>"} <= special and "<args-json-object>" in model.template:
        return Qwen3(model.added, thinks="enable_thinking" in model.template)
    if not model.template:
        raise EngineError("The model has no chat template, so it is not a chat model. Choose an Instruct model.")
    return OwnTemplate(special, model.template, model.bos, model.eos)
