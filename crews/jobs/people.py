"""Is a name a person's or a town's? "How far is it to Ilse" needs her address first."""

import re

import numpy as np

from crews.calling.taught import taught
from crews.jobs.plans import examples
from crews.models.embedder import Embedder
from crews.models.engine import Engine, Sampling

_TOWN, _PERSON = -0.02, 0.04  # how far the embedder must lean for the model not to be asked
_PERSONAL = r"\b{0}(?:['’]s\b(?! (?:weather|temp|high|low|fore))| (?:\w+ \w+ )?lives?\b)"


def is_person(engine: Engine, embedder: Embedder, name: str, text: str) -> bool:
    people, towns = (np.mean(embedder.embed(examples()[key]), axis=0) for key in ("people", "towns"))
    lean = float((embedder.embed([name])[0] - (people + towns) / 2) @ (people - towns))
    if re.search(_PERSONAL.format(re.escape(name)), text):
        return True
    if re.search(rf"\bin {re.escape(name)}\b", text):
        return False
    if not _TOWN < lean < _PERSON:
        return lean > 0
    pairs = zip(examples()["people"][:6], examples()["towns"], strict=False)
    worked = {each: kind for person, town in pairs for each, kind in ((town, "town"), (person, "first name"))}
    chat = taught("Say whether each word is a town or a first name.", dict(sorted(worked.items())), name)
    return engine.generate(chat, sampling=Sampling(2)).text.strip().lower().startswith("first")
