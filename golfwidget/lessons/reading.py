"""Reads a typed number or calculation. Text that it does not understand is never given a value.

The text is put into plain characters, and split into the forms of one value that it may hold, as
in "1/17 = 5.9%". Each form is then written in Python's notation, parsed by `ast` and worked out in
exact fractions. Nothing is ever run, and every step is limited in size.
"""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from itertools import combinations
from typing import Any, Final, Literal, NamedTuple, SupportsFloat, TypeAlias

import numpy as np

from golfwidget.display.numbers import fixed
from golfwidget.engine.arguments import lowercased, quoted
from golfwidget.engine.errors import ArgumentError

Answer: TypeAlias = str | SupportsFloat
"""An answer as a teacher or a student gives it: text, or a number of any type."""
Number: TypeAlias = Fraction | float
"""A float is a value that could not be kept exact."""

LONGEST: Final = 300
"""The most characters in an answer."""

_FLOAT_DIGITS: Final = 12  # Later digits are the noise of floating-point arithmetic.
_FLOAT_NOISE: Final = Fraction(1, 10**10)
_ROUNDED_INPUTS: Final = Fraction(1, 100)  # How far these may move a calculation's result.
_MOST_BITS: Final = 40_000
_MOST_TRIES: Final = 2_000
_LARGEST: Final = 10**100


class UnreadableError(ArgumentError):
    """An answer was not understood, so it is neither right nor wrong."""


class Reading(NamedTuple):
    """A value that an answer gives, and how it was written.

    Attributes:
        digits: how many significant digits it shows, or None if it is not a decimal.
        kind: "exact" is a fraction or a calculation in whole numbers, and "calculation" one with
            decimals, which may have been rounded. "float" came from Python's arithmetic,
            "cut short" ends in dots, and "one in" is written like "1 in 14.7".
    """

    value: Fraction
    digits: int | None
    kind: Literal["exact", "calculation", "decimal", "float", "cut short", "one in"]

    def is_within(self, number: Number, distance: Number = 0.0) -> bool:
        """Whether it is no further than `distance` from a number, apart from a float's noise."""
        target = as_fraction(number)
        is_noisy = self.kind == "float" or isinstance(number, float)
        if not (is_noisy or distance):
            return self.value == target
        noise = _FLOAT_NOISE * abs(target) if is_noisy else 0
        return abs(self.value - target) <= as_fraction(distance) + noise

    def is_rounding_of(self, number: Number) -> bool:
        """Whether it is a number rounded to the digits that it shows, however few."""
        if self.digits is None:
            return False
        given, target = self.value, as_fraction(number)
        if self.kind == "one in" and target:
            given, target = 1 / given, 1 / target
        ways = [ROUND_HALF_UP, ROUND_HALF_EVEN, *[ROUND_DOWN] * (self.kind == "cut short")]
        return any(given == rounded(target, self.digits, way) for way in ways)

    def is_truncation_of(self, number: Number) -> bool:
        """Whether it is a number with its later digits dropped."""
        return bool(self.digits) and self.value == rounded(number, self.digits or 1, ROUND_DOWN)


def as_fraction(number: Number) -> Fraction:
    """Return 0.3 as three tenths, which its float is not."""
    return Fraction(Decimal(str(number))) if isinstance(number, float) else number


def rounded(number: Number, digits: int, way: str = ROUND_HALF_UP) -> Decimal:
    """Round to some significant digits."""
    return Context(digits, way).divide(*as_fraction(number).as_integer_ratio())


def read_number(given: object, name: str = "") -> Number:
    """Return the value of a number or of its text. `name` is the argument that it was given as.

    >>> [read_number(text) for text in ("1 in 17", "12.5 %", "4/52 × 3/51 = 0.0045")]
    [Fraction(1, 17), Fraction(1, 8), Fraction(1, 221)]
    """
    if isinstance(given, Fraction) or (isinstance(given, float) and math.isfinite(given)):
        return given if isinstance(given, Fraction) else float(given)
    try:
        reading = deciding_forms(read_answer(given)[0])[-1]
    except ArgumentError:
        if not name:
            raise
        wanted = "a number, such as 0.25, 1/4 or '25%'"
        raise ArgumentError(f"{name} must be {wanted}, not {quoted(given)}.") from None
    return float(reading.value) if reading.kind == "float" else reading.value


def read_answer(given: object) -> list[list[Reading]]:
    """Return each meaning of an answer, likeliest first, as the forms in which it gives its value.

    There are two meanings only where a comma may be a decimal point, as it is in much of Europe.

    >>> [[str(form.value) for form in forms] for forms in read_answer("1,250")]
    [['1250'], ['5/4']]

    Raises:
        UnreadableError: the answer is not understood.
        ArgumentError: it is understood, but has no value that could be right.
    """
    given = unwrapped(given)
    try:
        if isinstance(given, Fraction):  # It may be too long to write out.
            return [[Reading(_limited(given), None, "exact")]]
        return _read_text(recorded_text(given))
    except ZeroDivisionError:
        raise ArgumentError("That divides by zero.") from None
    except OverflowError:
        raise ArgumentError("That is too large, or too small, to be the answer.") from None
    except _NotArithmeticError:
        advice = "Write it like 0.25, 1/4 or 25%."
        raise UnreadableError(f"I cannot read {quoted(given)} as one number. {advice}") from None


def deciding_forms(forms: Sequence[Reading]) -> list[Reading]:
    """Pick the forms to mark by: an exact one, or else the calculations and the fullest decimal."""
    if exact := [form for form in forms if form.kind == "exact"]:
        return exact[:1]
    worked = [form for form in forms if form.kind in ("calculation", "float")]
    stated = sorted((form for form in forms if form not in worked), key=lambda f: f.digits or 0)
    return worked + stated[-1:]


def unwrapped(given: object) -> object:
    """Take a lone value out of its array, and join the tuple that Python makes of `5,000`.

    >>> unwrapped((5, 0)), unwrapped((5, 8)), unwrapped(np.array(3))
    ('5,000', '5,8', np.int64(3))
    """
    if getattr(given, "size", None) == 1:
        return np.asarray(given).flat[0]
    if not isinstance(given, tuple) or not given:
        return given
    if len(given) == 1:
        return unwrapped(given[0])
    if all(type(part) in (int, float) and abs(part) < 1e9 for part in given):
        groups = ("000" if part == 0 else str(part) for part in given[1:])
        return ",".join([str(given[0]), *groups])
    return given


def as_text(given: object) -> str:
    """Write a value from Python as a student would type it. No answer is "".

    >>> as_text(Fraction(2, 7)), as_text(np.array([0.25])), as_text(...)
    ('2/7', '0.25', '')
    """
    given = unwrapped(given)
    try:
        return "" if given is None or given is ... else str(given).strip()
    except ValueError:  # Python refuses to write an integer of thousands of digits.
        return quoted(given)


def recorded_text(given: object) -> str:
    """Write a value as text that is marked just as the value would be.

    A float is labelled, because 0.25 from Python's 1/4 is not a decimal that somebody rounded.

    >>> recorded_text(Fraction(2, 7)), recorded_text(1 / 4)
    ('2/7', 'float(0.25)')
    """
    if isinstance(given := unwrapped(given), float | np.floating):
        return f"float({given:.{np.finfo(type(given)).precision}g})"
    return as_text(given)


def written(number: Number, digits: int = 6, *, is_rate: bool = False) -> str:
    """Write a number, or a rate as a percentage, with decimals up to some significant digits.

    >>> written(Fraction(-1, 2)), written(12_345.6, 4), written(1 / 17, 4, is_rate=True)
    ('−0.5', '12,346', '5.882%')
    """
    value = float(number) * (100 if is_rate else 1)
    text = fixed(value, max(0, digits - 1 - Decimal(value).adjusted()))
    return (text.rstrip("0").rstrip(".") if "." in text else text) + "%" * is_rate


def exact_and_decimal(number: Number) -> str:
    """Write a right answer as a decimal, and also as a fraction if that is short.

    >>> [exact_and_decimal(number) for number in (Fraction(1, 221), Fraction(32000), 2**0.5)]
    ['1/221 ≈ 0.004525', '32,000', 'about 1.414']
    """
    decimal = written(number, 4)
    is_exact = number % 1 == 0 or read_number(decimal) == as_fraction(number)
    if re.fullmatch(r"-?\d{1,6}/\d{1,6}", str(number)):
        return f"{number} {'=' if is_exact else '≈'} {decimal}".replace("-", "−")
    return decimal if is_exact else f"about {decimal}"


class _NotArithmeticError(Exception):
    """Some text is not a number or a calculation, at least with the decimal point being tried."""


def _digits(numeral: str) -> int | None:
    """Count a numeral's significant digits. Zero has none."""
    return len(Decimal(numeral).as_tuple().digits) if Decimal(numeral) else None


def _limited(value: Fraction) -> Fraction:
    if value and not Fraction(1, _LARGEST) < abs(value) < _LARGEST:
        raise OverflowError
    return value


# From text to the forms of a value

_COUNTING_WORDS: Final = """zero one two three four five six seven eight nine ten eleven twelve
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty""".split()  # noqa: SIM905
_PARTS: Final = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "tenth": 10}
_NUMERAL: Final = r"(?:\d+(?:[.,]\d+)*|[.,]\d+)(?:e[-+]?\d+)?"
_SUPERSCRIPT: Final = re.compile("[⁺⁻]?[⁰¹²³⁴-⁹]+")
_BEFORE_VULGAR_FRACTION: Final = re.compile("(?<=[0-9])(?=[¼-¾⅐-⅞])")  # Or 1½ would become 11/2.
_PYTHON_VALUE: Final = re.compile(
    r"(?:(?:np|numpy)\.)?(u?int\d*|float\d*|decimal|array)\([\['\"]?([-+\d.e]+)[\]'\"]?\)"
)
_LABEL: Final = re.compile(  # as in "Out[3]:", "P(two kings) =" and "standard error ="
    r"(?:out ?)?\[\d+\]:|[=≈]|(?!(?:c|comb|sqrt|not?)\b)(?:standard |expected |the )?"
    r"[^\W\d][^\d\s=≈:()<>!]*(?: ?\([^()]*\))? ?[=≈:]"
)
_CHOICE: Final = re.compile(r"(?:(?:option|choice|number|no\.) ?|#)?(\d{1,2})\)?")
_BETWEEN_FORMS: Final = re.compile(r"[=≈≃]|,? (?:or|i\.e\.|which is|that is),? ")
_LAST_BRACKET: Final = re.compile(r"(.*[^-+*/^( ])( ?)\(([^()]+)\)")

# These are the only words that may stand beside a number. Any other might change its meaning.
_LEAD_IN: Final = re.compile(
    r"(?:(?:i think|i got|i get|it['’]?s|it is|(?:the |my )?answer is|about|around|roughly"
    r"|approx(?:imately|\.)?|exactly|so|an?)\b ?|(?:[~$€£±]|\+/?-) ?)*"
)
_UNIT: Final = re.compile(
    r"(?:(?<![a-z])(?:(?:net )?point|pt|card|pair|column|hole|matche|match|game|deal|draw|win"
    r"|winner|trial|playout|sample|outcome|way|order|student|time|start|successe|bad start"
    r"|good card|standard error|standard deviation)s?(?: squared|\^\(?2\)?)?|chance|probability"
    r"|as many|of the time|on average|(?:per |an? |/)(?:card|hole|column|match)|-fold|[x×]| )+$"
)
_REWRITES: Final[list[tuple[re.Pattern[str], Any]]] = [
    (re.compile(pattern), plain)
    for pattern, plain in {
        r"(?<=\d)['’_](?=\d{3})|\b(math|np|numpy)\.": "",
        r"\b(per ?cent|percentage points?)\b": "%",
        rf"\b({'|'.join(_COUNTING_WORDS)})\b": lambda word: str(_COUNTING_WORDS.index(word[1])),
        rf"(?<=\d)[ -]({'|'.join(_PARTS)})s?\b": lambda word: f"/{_PARTS[word[1]]}",
        rf"^({'|'.join(_PARTS)})$": lambda word: f"1/{_PARTS[word[1]]}",
        r"\b(minus|negative)\b": "-",
        r"\bplus\b": "+",
        r"(?<=\d) ?(k|thousand)\b": "e3",
        r"(?<=\d) ?million\b": "e6",
        r"(?<=[\d)]) ?(chances? |times? )?(in every|in|out of|over|divided by) ?(?=[\d(])": "/",
        "[÷\u2044\u2215]": "/",
        r"\*\*": "^",
        r"[\[{]": "(",
        r"[\]}]": ")",
        r"(?:√|sqrt|square root of) ?([\d.,]*\d)": r"sqrt(\1)",
        "√": "sqrt",
        r"(?<=[\d)%!]) ?(times|[x×·⋅\u2217*]) ?(?=[-\d(.]|sqrt|c\(|comb\()": "*",
        r"(?<![\d.,])(\d+) ?(?:c|choose) ?(\d+)(?![\d.,])": r"comb(\1, \2)",
        r"(?<![\d.,])(\d+)(?:!| factorial)": r"factorial(\1)",
    }.items()
]
_MIXED_NUMBER: Final = re.compile(r"(?<![\d.,/^])(\d+) (?:and )?([1-9]\d*) ?/ ?(\d+)")
_SPACED_THOUSANDS: Final = re.compile(r"(?<![\d.,])\d{1,3}(?: \d{3})+(?!\d)")
_ARGUMENTS: Final = re.compile(r"(?<=[a-z])(?<!sqrt)\([^()]*\)")
_TOKEN: Final = re.compile(rf"{_NUMERAL}|[a-z]+|\S", re.ASCII)
_DECIMAL: Final = re.compile(r"[-+]?([\d.]+)(?:(?:e|\*10\^)\(?[-+]?\d{1,2}\)?)?%?")
_ONE_IN: Final = re.compile(r"1/(\d+\.\d+)")


def _read_text(typed: str) -> list[list[Reading]]:
    if len(typed) > LONGEST:
        raise UnreadableError(f"An answer may have at most {LONGEST} characters.")
    text = lowercased(_BEFORE_VULGAR_FRACTION.sub(" ", _SUPERSCRIPT.sub(r"^(\g<0>)", typed)))
    text = re.sub(r"(?<=[^.])[.?]$|(?<=\()[=≈] ?", "", " ".join(text.split()))
    if label := _LABEL.match(text):
        text = text[label.end() :].strip()
    if choice := _CHOICE.fullmatch(text):
        text = choice[1]
    meanings: list[list[Reading]] = []
    refusals: list[Exception] = []
    for point in ".," if re.search(r",|\.000|\.\d{3}\.", text) else ".":
        try:
            forms = [form for part in _BETWEEN_FORMS.split(text) for form in _forms(part, point)]
            if not all(_agree(*pair) for pair in combinations(forms, 2)):
                raise UnreadableError("Those are different numbers. Give the one that you mean.")
        except (_NotArithmeticError, UnreadableError) as refusal:
            refusals.append(refusal)
        else:
            meanings += [forms] * (forms not in meanings)
    if not meanings:
        raise refusals[0]
    return meanings


def _forms(text: str, point: str) -> list[Reading]:
    """Read one side of an equals sign. A last bracket may restate the value, or multiply it."""
    if bracket := _LAST_BRACKET.fullmatch(text := text.strip()):
        before, space, inside = bracket.groups()
        is_square = before == inside  # 0.5(0.5) is a product, but 14 (14) could be either.
        is_product = (is_square and not space) or (before[0] == "(" and before[-1] == ")")
        with suppress(_NotArithmeticError):
            forms = [_read_form(before, point), _read_form(inside, point)]
            if space and not (is_product or is_square) and _agree(*forms):
                return forms
            if not is_product and (space or _agree(*forms)):
                raise UnreadableError(
                    "I cannot tell what the brackets mean. Write × to multiply, or give one number."
                )
    return [_read_form(text, point)]


def _agree(one: Reading, other: Reading) -> bool:
    """Whether two forms could be the same value, allowing for how each may have been rounded."""
    pairs = [(one, other.value), (other, one.value)]
    if any(a.is_within(b) or a.is_rounding_of(b) or a.is_truncation_of(b) for a, b in pairs):
        return True
    is_rough = "calculation" in (one.kind, other.kind)
    return is_rough and one.is_within(other.value, _ROUNDED_INPUTS * abs(other.value))


def _read_form(text: str, point: str) -> Reading:
    """Read one number or calculation, in which `point` is the decimal point."""
    if python := _PYTHON_VALUE.fullmatch(text):
        number = _read_form(python[2], ".")
        if not python[1].startswith(("float", "array")):
            return number
        numeral = f"{float(number.value):.{_FLOAT_DIGITS}g}"
        return Reading(Fraction(numeral), _digits(numeral), "float")
    text, dots = re.subn(r"(?<=\d)\.{2,}", "", _LEAD_IN.sub("", text, count=1))
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    text = _MIXED_NUMBER.sub(_as_sum, _UNIT.sub("", text))
    text = _SPACED_THOUSANDS.sub(lambda number: number[0].replace(" ", ""), text)
    text = _ARGUMENTS.sub(lambda arguments: arguments[0].replace(",", ", "), text)
    tokens = [_with_full_stop(token, point) for token in _TOKEN.findall(text)]
    result, plain = _work_out(tokens), "".join(tokens)
    value = _limited(Fraction(result))
    if re.fullmatch(r"\d+/\d+%", plain):  # It could be (1/3)% or 1/(3%).
        raise _NotArithmeticError
    if isinstance(result, float):
        return Reading(value, None, "float")
    if decimal := _DECIMAL.fullmatch(plain):
        return Reading(value, _digits(decimal[1]), "cut short" if dots else "decimal")
    if one_in := _ONE_IN.fullmatch(plain):
        return Reading(value, _digits(one_in[1]), "one in")
    if not re.search("[.%]", plain):
        return Reading(value, None, "exact")
    # 100% − 5.88% comes to 94.12%, and counts as that decimal.
    lengths = (digits for digits in range(1, _FLOAT_DIGITS) if rounded(value, digits) == value)
    return Reading(value, next(lengths, None), "calculation")


def _as_sum(mixed: re.Match[str]) -> str:
    whole, above, below = mixed.groups()
    return f"({whole}+{above}/{below})" if int(above) < int(below) else mixed[0]


def _with_full_stop(token: str, point: str) -> str:
    """Write a numeral as Python does, if `point` can be its decimal point."""
    if not re.search("[0-9]", token):
        return token
    digits, e, exponent = token.partition("e")
    whole, has_point, part = digits.partition(point)
    group = "," if point == "." else "."
    is_grouped = re.fullmatch(rf"[1-9]\d{{0,2}}([{group}]\d{{3}})+", whole)
    # Nobody means 8 by 8,000, and 5.769 is a decimal wherever it is written.
    is_far_fetched = point == "," and re.fullmatch(r"[1-9]\d{0,2}(,000|\.(?!000)\d{3})", digits)
    if is_far_fetched or re.search(r"\D", part) or (group in whole and not is_grouped):
        raise _NotArithmeticError
    if len(exponent) > 4:
        raise OverflowError
    return whole.replace(group, "") + (has_point and "." + part) + e + exponent


# From tokens to a value

# These work on tokens that have a space between them. In quotes, a numeral stays exact.
_TO_PYTHON: Final = [
    (re.compile(r"(?<=[\d)%]) (?=[(a-z])"), " * "),
    (re.compile(r"\) %$"), ") / 100"),
    (re.compile(r"(\S*\d) %"), r"( \1 / 100 )"),
    (re.compile(r"\S*\d"), r"('\g<0>')"),
]


def _work_out(tokens: Sequence[str]) -> Number:
    """Return the value of a calculation."""
    if not all(token in _FUNCTIONS or re.search("[-+*/()^,;%0-9]", token) for token in tokens):
        raise _NotArithmeticError
    python = " ".join(tokens).replace("^", "**").replace(";", ",")
    for pattern, plain in _TO_PYTHON:
        python = pattern.sub(plain, python)
    try:
        return _evaluate(ast.parse(python, mode="eval").body)
    except (SyntaxError, TypeError, ValueError, RecursionError, MemoryError):
        raise _NotArithmeticError from None


def _evaluate(node: ast.expr) -> Number:
    match node:
        case ast.Constant(str(numeral)):
            return Fraction(numeral)
        case ast.UnaryOp(sign, inner) if type(sign) in _OPERATORS:
            step, parts = _OPERATORS[type(sign)], [inner]
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            step, parts = _OPERATORS[type(sign)], [left, right]
        case ast.Call(ast.Name(name), parts, []) if name in _FUNCTIONS:
            step = _FUNCTIONS[name]
        case _:
            raise _NotArithmeticError
    result: Number = step(*map(_evaluate, parts))
    is_too_long = _bits(result) > _MOST_BITS if isinstance(result, Fraction) else math.isinf(result)
    if is_too_long:
        raise OverflowError
    return result


def _bits(number: Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def _power(base: Number, exponent: Number) -> Number:
    is_exact = isinstance(exponent, Fraction) and exponent.denominator == 1
    if isinstance(base, Fraction) and is_exact and _bits(base) * abs(int(exponent)) <= _MOST_BITS:
        return base ** int(exponent)
    result = math.pow(base, exponent)
    if base and not result:  # It is too small for a float, and must not pass for 0.
        raise OverflowError
    return result


def _whole(number: Number, most: Number = math.inf) -> int:
    if number % 1 or number < 0:
        raise ValueError("Only whole things can be counted.")
    if number > most:
        raise OverflowError
    return int(number)


def _permutations(things: Number, chosen: Number) -> Fraction:
    count = _whole(things)
    return Fraction(
        math.perm(count, _whole(chosen, _MOST_BITS / count.bit_length() if count else 0))
    )


def _combinations(things: Number, chosen: Number) -> Fraction:
    fewer = min(chosen, things - chosen) if chosen <= things else chosen
    return _permutations(things, fewer) / _permutations(fewer, fewer)


def _binomial_chance(tries: Number, chance: Number, successes: Number) -> float:
    n, k = _whole(tries, _MOST_TRIES), _whole(successes, tries)
    orders = math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
    return math.exp(orders + k * math.log(chance) + (n - k) * math.log1p(-chance))


def _binomial_at_most(tries: Number, chance: Number, successes: Number) -> float:
    counts = range(_whole(successes, _MOST_TRIES) + 1)
    return math.fsum(_binomial_chance(float(tries), float(chance), count) for count in counts)


_OPERATORS: Final[Mapping[type, Callable[..., Any]]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: _power,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_FUNCTIONS: Final[Mapping[str, Callable[..., Number]]] = {
    "sqrt": math.sqrt,
    "factorial": lambda things: _permutations(things, things),
    "fraction": operator.truediv,
    "binompdf": _binomial_chance,
    "binomcdf": _binomial_at_most,
    **dict.fromkeys(("c", "comb", "ncr", "choose"), _combinations),
    **dict.fromkeys(("perm", "npr"), _permutations),
}
