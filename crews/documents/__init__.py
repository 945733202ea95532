"""Ask your own documents."""

from crews.documents.answer import Answer
from crews.documents.answering.whole import STRATEGIES
from crews.documents.evaluation import evaluate
from crews.documents.index.store import Entry
from crews.documents.index.updating import Report
from crews.documents.library import Documents
from crews.documents.passages import Citation, Passage
from crews.documents.reading.files import READERS

__all__ = ["READERS", "STRATEGIES", "Answer", "Citation", "Documents", "Entry", "Passage", "Report", "evaluate"]
