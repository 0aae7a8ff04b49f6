"""Checks that turn an argument, as people write it, into a clean value or a clear refusal."""

import difflib
import hashlib
import re
import reprlib
import secrets
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from numbers import Real
from typing import Any, Final, TypeAlias, TypeVar

from golfwidget.engine.errors import ArgumentError, GolfError, KeywordError

Word = TypeVar("Word", bound=str)

# What word processors and phones slip into pasted text without showing it.
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"))
_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")
_QUOTES = "\"'`\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,40}")
# Phones curl apostrophes, and the capital of a Turkish dotless i is a plain I.
_LOOKALIKES = dict.fromkeys(map(ord, "`\u2018\u2019\u02bc"), "'") | {0x131: "i"}

MAX_SEED: Final = 2**128 - 1
_SEED_BITS: Final = 53  # as many as a spreadsheet or a browser holds exactly

Seed: TypeAlias = int | str | None
"""A whole number or any text, such as a student's name. None asks for a fresh seed."""


def normalized(text: str) -> str:
    """Return typed or pasted text in ordinary characters, without space around it."""
    return unicodedata.normalize("NFKC", text).translate(_INVISIBLE).translate(_DASHES).strip()


def lowercased(text: str) -> str:
    """Return `normalized` text in lower case, without quotes around it."""
    return normalized(text).strip(_QUOTES).strip().lower()


def name_key(text: str) -> str:
    r"""Return one spelling for all the ways in which a name gets typed. Accents are kept.

    >>> name_key("  Zoë   O\u2019BRIEN ")
    "zoë o'brien"
    """
    lower = lowercased(text).casefold().translate(_LOOKALIKES).replace("i\u0307", "i")
    return " ".join(unicodedata.normalize("NFKC", lower).split())


def quoted(value: object) -> str:
    """Quote a value in a message, cut short if it is long."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print integers of thousands of digits
        return "a huge number"


def listed(words: Iterable[object], last: str = "or") -> str:
    """Join words as in a sentence.

    >>> listed(["draw", "take", "knock"])
    'draw, take or knock'
    """
    *others, final = map(str, words)
    return f"{', '.join(others)} {last} {final}" if others else final


def as_int(value: Any) -> int | None:  # noqa: ANN401 - type checkers do not follow `numbers`
    """Return a number of any type as an int, or None if it is not a whole number."""
    is_whole = not isinstance(value, bool) and isinstance(value, Real) and value % 1 == 0
    return int(value) if is_whole else None


def whole_number(
    name: str, value: object, low: int, high: int, error: type[GolfError] = ArgumentError
) -> int:
    """Return `value` as an int from `low` to `high`; `3.0` and `"3"` count as 3."""
    number = as_int(value)
    if isinstance(value, str) and _WHOLE_NUMBER.fullmatch(lowercased(value)):
        number = int(lowercased(value))
    if number is not None and low <= number <= high:
        return number
    raise error(f"{name} must be a whole number from {low:,} to {high:,}, not {quoted(value)}.")


def read_seed(seed: object) -> int:
    """Return the number that a seed stands for, or a fresh one for None. Any text is a seed.

    >>> read_seed(7), read_seed("7"), read_seed("Ana Silva") == read_seed(" ana  SILVA")
    (7, 7, True)
    """
    if seed is None:
        return secrets.randbits(_SEED_BITS)
    number = as_int(seed)
    if isinstance(seed, str) and (text := name_key(seed)):
        digest = hashlib.sha256(text.encode(errors="surrogatepass")).digest()
        is_number = _WHOLE_NUMBER.fullmatch(text)
        number = int(text) if is_number else int.from_bytes(digest) % 2**_SEED_BITS
    if number is None or not 0 <= number <= MAX_SEED:
        raise ArgumentError(
            "seed must be a whole number from 0 to 2**128 - 1, or text such as a name, "
            f"not {quoted(seed)}."
        )
    return number


def switch(name: str, value: object, error: type[GolfError] = ArgumentError) -> bool:
    """Return `value` as a bool; numpy's booleans, 0 and 1 count too."""
    if type(value).__name__.startswith(("bool", "int")) and value in (0, 1):
        return bool(value)
    raise error(f"{name} must be True or False, not {quoted(value)}.")


def one_of(
    name: str, value: object, choices: Collection[Word], error: type[GolfError] = ArgumentError
) -> Word:
    """Return the choice that `value` names, in any letter case and with spaces for underscores."""
    word = re.sub(r"[\s-]+", "_", lowercased(value)) if isinstance(value, str) else None
    for choice in choices:
        if choice.replace(" ", "_") == word:
            return choice
    raise error(f"{name} must be {listed(map(repr, choices))}, not {quoted(value)}.")


def misspelling_of(word: str, known: Iterable[str]) -> str | None:
    """Return the known word that differs from this one by no more than a slip of the fingers.

    >>> [misspelling_of(word, ["columns", "pairs"]) for word in ("colums", "piars", "colours")]
    ['columns', 'pairs', None]
    """
    return next(iter(difflib.get_close_matches(word.lower(), known, n=1, cutoff=0.8)), None)


def refuse_unknown(
    owner: str, given: Iterable[str], known: Collection[str], error: type[GolfError] = KeywordError
) -> None:
    """Refuse a keyword that `owner` does not have, and suggest one that it may have meant."""
    for keyword in given:
        if keyword not in known:
            meant = misspelling_of(keyword, known)
            others = f"Use {listed(known)}." if known else "It takes none."
            hint = f"Did you mean {meant!r}?" if meant else others
            raise error(f"{owner} has no keyword {quoted(keyword)}. {hint}")


def items(name: str, value: object, error: type[GolfError] = ArgumentError) -> list[object]:
    """Return the items of a list, tuple, array or the like."""
    if isinstance(value, set | frozenset):
        raise error(f"{name} must be a list in [ ], not {quoted(value)}: a set has no order.")
    is_scalar = isinstance(value, str | bytes | Mapping) or getattr(value, "ndim", 1) == 0
    if isinstance(value, Iterable) and not is_scalar:
        return list(value)
    raise error(f"{name} must be a list, not {quoted(value)}.")
