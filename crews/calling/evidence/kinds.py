"""What kind of value an argument takes, to judge by its name and description."""

import re

from crews.calling.english.words import stems, words
from crews.models.chat import Schema

# Arguments that the model writes rather than quotes.
_COMPOSED = stems(
    "query question text message body content prompt subject title summary description note comment reason task "
    "context reply answer caption keywords instructions"
)
_CODE = stems("expression formula equation function sql script command regex pattern python snippet")
PLACES = stems("location place city town area address origin destination")


def is_composed(name: str, field: Schema) -> bool:
    return bool(stems(name) & _COMPOSED) or is_code(name, field)


def is_code(name: str, field: Schema) -> bool:
    is_program = name == "code" and not stems(field.get("description", "")) & stems("discount country postal")
    return is_program or bool(stems(name) & _CODE and not stems(name) & stems("name"))


def is_id(name: str, field: Schema) -> bool:
    last = "".join(words(name)[-1:])
    return last in ("id", "sku", "no", "number") or (
        name.endswith("ID") or bool(re.search(r"\bid\b", field.get("description", ""), re.I))
    )


def is_place(name: str) -> bool:
    return bool(stems(name) & PLACES)
