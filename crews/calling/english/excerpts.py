"""What to keep of a text that is too long."""

import re
from collections import Counter

from crews.calling.english.words import stems

_PASSAGE = re.compile(r".{1,400}(?:\n|[.!?] |\Z)|.{1,400}\s|.{1,400}", re.S)


def excerpt(text: str, most: int, wanted: frozenset[str] = frozenset()) -> str:
    """About `most` characters: the passages with the rarest of the wanted stems, or else the start."""
    passages = _PASSAGE.findall(text) if wanted else []
    found = {index: shared for index, passage in enumerate(passages) if (shared := stems(passage) & wanted)}
    spread = Counter(stem for shared in found.values() for stem in shared)
    kept, size = [], 0
    for index in sorted(found, key=lambda index: -sum(1 / spread[stem] for stem in found[index])):
        if (size := size + len(passages[index])) > most:
            break
        kept.append(index)
    return f"{' ... '.join(passages[index].strip() for index in sorted(kept)) or text[:most]} [the rest was cut]"
