"""What a question to the documents gives back."""

from dataclasses import dataclass

from crews.calling.request import Status
from crews.documents.passages import Citation

NOT_FOUND = "That is not in your documents."


@dataclass(frozen=True)
class Answer:
    text: str = NOT_FOUND
    citations: tuple[Citation, ...] = ()
    method: str = "none"  # "passage", "quote", "table", or the strategy that read a whole document
    status: Status = "answered"

    @property
    def found(self) -> bool:
        return bool(self.citations)

    @property
    def sources(self) -> str:
        """A line for each citation, with its words unless the answer is those words."""
        lines = (c.label if c.quote in self.text else f'{c.label}: "{c.quote}"' for c in self.citations)
        return "\n".join(f"Source: {line}" for line in lines)

    def __str__(self) -> str:
        return f"{self.text}\n{self.sources}".strip()
