"""Warns of a key such as `utm_*`, which finds only itself."""

import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from itertools import product

from sqlsplit.errors import SplitWarning
from sqlsplit.split import Split

_LIKE_A_WILDCARD = re.compile(r"\*|_%$|^\^|\.\+")


def note_wildcards(steps: Sequence[Split], is_in_the_data: Callable[[str], bool]) -> None:
    for step, option in product(steps, ("keys", "values", "fields")):
        given = step.arguments.get(option) or ()
        for text in given.values() if isinstance(given, Mapping) else given:
            if _LIKE_A_WILDCARD.search(text) and not is_in_the_data(text):
                message = f"{option.title()} are literal text, so {text!r} matches only itself. "
                message += "Write each in full"
                message += "." if option == "fields" else f", or leave {option} out to take all."
                warnings.warn(message, SplitWarning, stacklevel=2)
