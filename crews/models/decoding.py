"""Moved."""

import sys

from crews.models.embedded import decoding

sys.modules[__name__] = decoding
