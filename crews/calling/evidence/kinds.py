"""What kind of value an argument takes, to judge by its name and description."""

import re

from crews.calling.english.dates import ISO_DATE
from crews.calling.english.words import stems, words
from crews.models.chat import Schema

# Arguments that the model writes rather than quotes.
_COMPOSED = stems(
    "query question text message body content prompt subject title summary description note comment reason task "
    "context reply answer caption keywords instructions"
)
_CODE = stems("expression formula equation function sql script command regex pattern python snippet")
PLACES = stems("location place city town area address origin destination")
_PATHS = stems("path file filename folder directory")
_PHONE = re.compile(r"\+?[\d() .-]+(?: ?(?:x|ext\.?) ?\d+)?")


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


def is_path(name: str) -> bool:
    return bool(stems(name) & _PATHS)


def has_form(value: str, name: str, field: Schema) -> bool:
    """A name is no e-mail address, phone number or id, however faithfully it was copied."""
    last, described = "".join(words(name)[-1:]), field.get("description", "").lower()
    if last == "email" or field.get("format") == "email" or ("email address" in described and " or " not in described):
        return "@" in value
    if "phone" in words(name)[:1] + words(name)[-1:] and last in ("phone", "number"):
        return bool(_PHONE.fullmatch(value)) and len(re.findall(r"\d", value)) >= 3
    if last in ("id", "sku", "no"):
        return "@" not in value and (" " not in value or any(map(str.isdigit, value)))
    return not (is_place(last) and ISO_DATE.match(value))
