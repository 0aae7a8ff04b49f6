"""The questions that go with each lesson. `LESSONS`, at the end, lists them.

Each question is a function of a random generator alone, which picks the numbers and works out the
answer together. So nothing here turns the numbers in a student's notebook into an answer.
"""

import numbers
from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import product
from math import ceil, comb, sqrt
from random import Random
from statistics import NormalDist, mean
from typing import TYPE_CHECKING, Final, NamedTuple

import msgspec

from golfwidget.engine.arguments import listed
from golfwidget.engine.cards import Card, take_cards, write_cards
from golfwidget.engine.rules import Rules
from golfwidget.lessons.reading import written

VALUES_IN_WORDS: Final = (
    "A king counts 0, an ace 1, a two −2, a jack or queen 10, and the others what they show."
)

_RULES: Final = Rules.card_golf(modifier="twos")
_DECK: Final = _RULES.deck
_VALUES: Final = {card.rank: _RULES.value(card) for card in _DECK}
_PLAIN_RANKS: Final = [str(value) for value in range(3, 10)]
_MARGIN_IS: Final = "Take a 95% margin to be 1.96 standard errors."
_NO_FACTOR: Final = "Gave the standard error, without the 1.96"
_SAW_ALL_CARDS: Final = "Took the lowest card, as if all could be seen first"


if TYPE_CHECKING:
    Number = Fraction | float
else:
    Number = numbers.Real  # msgspec cannot decode a union that has Fraction in it.


class SheetQuestion(msgspec.Struct):
    """One student's version of a question."""

    title: str  # the same for every student
    text: str  # with the student's own numbers in **bold**, which is its only markup
    answer: Number
    working: str  # how the answer is found
    mistakes: dict[str, Number]  # each likely mistake, named alike for everyone, and what it gives
    cards: str = ""  # shown with the text, as in "K♠ 10♦"
    lesson: str = ""

    @property
    def rounded(self) -> str:
        """The answer to two digits, which is the least that earns the mark."""
        return f"{float(self.answer):.1e}"


class Lesson(NamedTuple):
    """A lesson's topic, as in its notebook's name, and the functions that make its questions."""

    topic: str
    makers: tuple[Callable[[Random], SheetQuestion], ...]


def _cards_of(ranks: Iterable[str], random: Random) -> str:
    """Take a card of each of these ranks from one deck, and write them in a random order."""
    cards = list(take_cards(random.sample(_DECK, len(_DECK)), map(Card, ranks)).values())
    return write_cards(random.sample(cards, len(cards)))


def pair(random: Random) -> SheetQuestion:
    """Count equally likely columns."""
    counts = [random.randint(2, 4) for _ in range(3)]
    counts += [1] * (random.randint(11, 16) - sum(counts))
    ranks = Counter(dict(zip(random.sample(list(_VALUES), len(counts)), counts, strict=True)))
    size, pairs = sum(counts), sum(comb(count, 2) for count in counts)
    return SheetQuestion(
        "A pair from a small deck",
        "Only these cards are shuffled, and two are dealt as a column. What is the chance that "
        "they have the same rank?",
        Fraction(pairs, comb(size, 2)),
        f"{pairs} of the C({size}, 2) = {comb(size, 2)} columns are pairs.",
        {
            "Let the first card be dealt again": Fraction(sum(n * n for n in counts), size**2),
            "Left the first card in the deck's size": Fraction(2 * pairs, size**2),
            "Counted pairs without order, but columns with it": Fraction(pairs, size * (size - 1)),
        },
        _cards_of(ranks.elements(), random),
    )


def at_least_one(random: Random) -> SheetQuestion:
    """Find the chance of "at least one" from its complement."""
    size, good = random.randint(15, 39), random.randint(3, 13)
    neither = Fraction(comb(size - good, 2), comb(size, 2))
    return SheetQuestion(
        "At least one good card",
        f"The draw pile has **{size}** cards, and **{good}** of them would help you. You draw "
        "two, without putting the first back. What is the chance that at least one helps?",
        1 - neither,
        f"1 − {size - good}/{size} × {size - good - 1}/{size - 1}.",
        {
            "Gave the complement: the chance that neither helps": neither,
            "Added the two chances, counting their overlap twice": Fraction(2 * good, size),
            "Put the first card back": 1 - Fraction(size - good, size) ** 2,
            "Found exactly one, not at least one": Fraction(good * (size - good), comb(size, 2)),
        },
    )


def house_values(random: Random) -> SheetQuestion:
    """Find an expectation."""
    usual = sum(_VALUES.values())
    cheap, low, high = random.choice(_PLAIN_RANKS), random.randint(-9, -3), random.randint(12, 50)
    total = usual - _VALUES[cheap] + low - _VALUES["Q"] + high
    return SheetQuestion(
        "House values",
        f"Under a house rule every **{cheap}** counts **{written(low)}** and every queen counts "
        f"**{high}**. The other values are as usual. What is the expected value of one card from "
        "a full deck?",
        Fraction(total, 13),
        f"The thirteen values add up to {usual} − {cheap} − {-low} − 10 + {high} = {total}.",
        {
            "Kept the usual values": Fraction(usual, 13),
            "Added the new values without taking off the old": Fraction(usual + low + high, 13),
            "Lost the minus sign of the new value": Fraction(total - 2 * low, 13),
            "Counted each rank once, but divided by 52": Fraction(total, 52),
        },
    )


def expected_total(random: Random) -> SheetQuestion:
    """Use the linearity of expectation."""
    plain = random.choices(_PLAIN_RANKS, k=4) + random.sample(["A", "10", "J", "Q"], 3)
    ranks, dealt = ["K", "2", *plain], random.randint(3, 6)
    total, share = sum(_VALUES[rank] for rank in ranks), Fraction(dealt, len(ranks))
    return SheetQuestion(
        "The total of several cards",
        f"Only these cards are shuffled, and you are dealt **{dealt}** of them. Pairs do not "
        "cancel. What is the expected total of your cards?",
        total * share,
        f"Each card has mean {total}/{len(ranks)}, and expectations add.",
        {
            "Gave the mean of one card": Fraction(total, len(ranks)),
            "Counted the two as +2": (total + 4) * share,
            "Used the mean of a full deck": Fraction(dealt * sum(_VALUES.values()), 13),
        },
        _cards_of(ranks, random),
    )


def given_red(random: Random) -> SheetQuestion:
    """Find a conditional probability by counting the cases that remain."""
    limit, cards = random.randint(5, 7), random.sample(_DECK, random.randint(14, 20))
    reds = {card for card in cards if card.suit in ("♥", "♦")}
    lows = {card for card in cards if _VALUES[card.rank] <= limit}
    red, low, red_low = len(reds), len(lows), len(reds & lows)
    if not red_low:
        return given_red(random)
    return SheetQuestion(
        "Given that it is red",
        "One of these cards is picked at random, and you are told only that it is red. What is "
        f"the chance that it counts **{limit}** or less?",
        Fraction(red_low, red),
        f"{red_low} of the {red} red cards.",
        {
            "Turned the condition round: P(red | low)": Fraction(red_low, low),
            "Gave P(red and low)": Fraction(red_low, len(cards)),
            "Ignored the condition": Fraction(low, len(cards)),
        },
        write_cards(cards),
    )


def two_tens(random: Random) -> SheetQuestion:
    """Use the multiplication rule, given the cards that have been seen."""
    tens = [card for card in _DECK if _VALUES[card.rank] == 10]
    others = [card for card in _DECK if card not in tens]
    gone = random.randint(1, 7)
    seen = random.sample(tens, gone) + random.sample(others, random.randint(9, 14) - gone)
    random.shuffle(seen)
    left, unseen = len(tens) - gone, len(_DECK) - len(seen)
    return SheetQuestion(
        "Two bad draws",
        "You have seen these cards of the 52, and no others. Two of the rest are drawn, one after "
        "the other. What is the chance that both count 10?",
        Fraction(comb(left, 2), comb(unseen, 2)),
        f"{left}/{unseen} × {left - 1}/{unseen - 1}.",
        {
            "Treated the draws as independent": Fraction(left, unseen) ** 2,
            "Ignored the cards that were seen": Fraction(comb(12, 2), comb(52, 2)),
            "Left the seen cards in the deck's size": Fraction(comb(left, 2), comb(52, 2)),
            "Gave the chance for one draw": Fraction(left, unseen),
        },
        write_cards(seen),
    )


def exactly(random: Random) -> SheetQuestion:
    """Find one binomial probability."""
    cuts, hits, good = random.randint(6, 14), random.randint(2, 4), random.randint(2, 5)
    ranks = listed(f"**{rank}**" for rank in sorted(random.sample(_PLAIN_RANKS, good)))
    chance, misses = Fraction(good, 13), cuts - hits
    one_order = chance**hits * (1 - chance) ** misses
    return SheetQuestion(
        "Exactly so many",
        f"You cut a full deck **{cuts}** times, shuffling each time. What is the chance that "
        f"exactly **{hits}** of the cuts show a card of rank {ranks}?",
        comb(cuts, hits) * one_order,
        f"C({cuts}, {hits}) × ({chance})^{hits} × ({1 - chance})^{misses}.",
        {
            "Counted only one order of hits and misses": one_order,
            "Left out the chance of the misses": comb(cuts, hits) * chance**hits,
            "Swapped hits and misses": comb(cuts, hits) * chance**misses * (1 - chance) ** hits,
        },
    )


def at_least_two(random: Random) -> SheetQuestion:
    """Find a binomial tail by its complement."""
    holes, chance = random.randint(9, 54), Fraction(1, 17)
    none, one, two = (comb(holes, k) * chance**k * (1 - chance) ** (holes - k) for k in range(3))
    return SheetQuestion(
        "At least two pairs",
        f"Your first column is dealt as a pair with chance 1/17. In **{holes}** holes, each "
        "freshly shuffled, what is the chance that this happens at least twice?",
        1 - none - one,
        f"1 − (16/17)^{holes} − {holes} × 1/17 × (16/17)^{holes - 1}.",
        {
            "Found at least once": 1 - none,
            "Found exactly twice": two,
            "Found more than twice": 1 - none - one - two,
            "Gave the complement: at most once": none + one,
        },
    )


def _small_deck(size: int, random: Random) -> tuple[str, list[Fraction]]:
    ranks = random.sample([rank for rank in _VALUES if rank != "2"], size)
    return _cards_of(ranks, random), [Fraction(_VALUES[rank]) for rank in ranks]


def two_draws(random: Random) -> SheetQuestion:
    """Compare a card with the expected value of drawing again."""
    cards, values = _small_deck(6, random)
    last = mean(values)
    return SheetQuestion(
        "Keep it, or draw again?",
        "You draw one of these cards at random. You may keep it, or shuffle it back and draw "
        "again, but then you must keep the second card. Low is good. With the best plan, what is "
        "your mean score?",
        mean(min(value, last) for value in values),
        f"A second draw is worth {last}, so keep any card below that.",
        {
            "Gave the mean of one draw": last,
            _SAW_ALL_CARDS: mean(map(min, product(values, repeat=2))),
            "Played for a high score": mean(max(value, last) for value in values),
        },
        cards,
    )


def three_draws(random: Random) -> SheetQuestion:
    """Work backwards through two decisions."""
    cards, values = _small_deck(5, random)
    last = mean(values)
    second = mean(min(value, last) for value in values)
    return SheetQuestion(
        "Three draws",
        "You may draw from these cards up to three times, shuffling back each card that you "
        "refuse. You score the card that you keep, and must keep the third. Low is good. With the "
        "best plan, what is your mean score?",
        mean(min(value, second) for value in values),
        f"One draw is worth {last} and two are worth {second}, so first keep a card below that.",
        {
            "Stopped at two draws": second,
            "Kept any card better than average": mean(v if v <= last else second for v in values),
            _SAW_ALL_CARDS: mean(map(min, product(values, repeat=3))),
        },
        cards,
    )


def _posterior(prior: Fraction, if_so: Fraction, if_not: Fraction) -> Fraction:
    return prior * if_so / (prior * if_so + (1 - prior) * if_not)


def kept_card(random: Random) -> SheetQuestion:
    """Use Bayes' rule once."""
    limit = random.randint(2, 6)
    low, high = random.randrange(65, 100, 5), random.randrange(10, 45, 5)
    ranks = sum(value <= limit for value in _VALUES.values())
    prior, if_low, if_high = Fraction(ranks, 13), Fraction(low, 100), Fraction(high, 100)
    return SheetQuestion(
        "What did Sam keep?",
        f"Call a card low if it counts **{limit}** or less. Sam keeps a low card **{low}%** of the "
        f"time, and any other card **{high}%** of the time. Sam draws from a full deck, and keeps "
        "the card. What is the chance that it is low?",
        _posterior(prior, if_low, if_high),
        f"{ranks} × {low} / ({ranks} × {low} + {13 - ranks} × {high}).",
        {
            "Turned the condition round: P(keep | low)": if_low,
            "Left out the prior": if_low / (if_low + if_high),
            "Gave P(low and keep), without dividing": prior * if_low,
            "Gave the prior": prior,
        },
    )


def which_bot(random: Random) -> SheetQuestion:
    """Use Bayes' rule on two pieces of evidence."""
    percents = [random.randrange(*ends, 5) for ends in ((10, 50), (70, 100), (25, 65))]
    prior, sharp, casual = (Fraction(percent, 100) for percent in percents)
    weight = f"{written(prior)} × {written(sharp)}²"
    return SheetQuestion(
        "Which opponent is it?",
        f"Your opponent is an expert with chance **{percents[0]}%**, and otherwise a beginner. On "
        f"each turn, independently, an expert finds the best move **{percents[1]}%** of the time "
        f"and a beginner **{percents[2]}%**. You watch two turns, and both moves are the best. "
        "Now what is the chance that you face an expert?",
        _posterior(prior, sharp**2, casual**2),
        f"{weight} / ({weight} + {written(1 - prior)} × {written(casual)}²).",
        {
            "Counted only one of the two moves": _posterior(prior, sharp, casual),
            "Left out the prior": sharp**2 / (sharp**2 + casual**2),
            "Turned the condition round: P(both best | expert)": sharp**2,
        },
    )


def mean_net(random: Random) -> SheetQuestion:
    """Weigh a likely small win against a rare large loss."""
    wins, ties = random.randrange(55, 80, 5), random.randrange(5, 20, 5)
    gain, loss, losses = random.randint(2, 4), random.randint(14, 29), 100 - wins - ties
    won, lost = Fraction(wins * gain, 100), Fraction(losses * loss, 100)
    return SheetQuestion(
        "A bold plan",
        f"A plan wins the hole by **{gain}** points **{wins}%** of the time, and ties **{ties}%** "
        f"of the time. Otherwise it loses by **{loss}**. What are its mean net points? Net points "
        "are your score minus your opponent's, so a win is below 0.",
        lost - won,
        f"{written(wins / 100)} × −{gain} + {written(losses / 100)} × {loss}.",
        {
            "Reversed the sign": won - lost,
            "Counted a win as positive too": won + lost,
            "Counted the ties as losses": lost + Fraction(ties * loss, 100) - won,
        },
    )


def win_the_match(random: Random) -> SheetQuestion:
    """Find the chance of winning a match from the distribution of its last hole."""
    lead = random.randint(3, 6)
    nets = [-random.randint(1, 6), 0, random.randint(1, lead - 1), lead, random.randint(8, 14)]
    counts = [random.randint(2, 12) for _ in nets]
    unseen = sum(counts)
    results = (
        f"**{count}** cards give **{'+' * (net > 0)}{written(net)}**"
        for count, net in zip(counts, nets, strict=True)
    )
    return SheetQuestion(
        "Playing for the match",
        f"You lead by **{lead}** points before the last hole of a match, and that hole now hangs "
        f"on one draw from **{unseen}** cards. In net points for the hole (your score minus your "
        f"opponent's), {listed(results, 'and')}. What is your chance of winning the match "
        "outright?",
        Fraction(sum(counts[:3]), unseen),
        f"Net points must be below +{lead}: ({' + '.join(map(str, counts[:3]))}) / {unseen}.",
        {
            "Gave the chance of winning the hole": Fraction(counts[0], unseen),
            "Gave the chance of not losing the hole": Fraction(sum(counts[:2]), unseen),
            "Counted a tied match as a win": Fraction(sum(counts[:4]), unseen),
        },
    )


def deviation(random: Random) -> SheetQuestion:
    """Find the standard deviation of a random variable."""
    ranks = random.sample(list(_VALUES), 5)
    values = [_VALUES[rank] for rank in ranks]
    centre, remainder = divmod(sum(values), 5)
    if remainder:  # A whole mean spares everyone the fractions.
        return deviation(random)
    distances = [abs(value - centre) for value in values]
    squares = sum(distance**2 for distance in distances)
    return SheetQuestion(
        "The spread of one card",
        "One of these cards is picked at random, and X is what it counts. What is the standard "
        "deviation of X?",
        sqrt(squares / 5),
        f"The mean is {centre}, and the squared distances add up to {squares}: √({squares}/5).",
        {
            "Gave the variance": Fraction(squares, 5),
            "Divided by n − 1, as for a sample": sqrt(squares / 4),
            "Averaged the distances, unsquared": Fraction(sum(distances), 5),
        },
        _cards_of(ranks, random),
    )


def mean_above(random: Random) -> SheetQuestion:
    """Use the central limit theorem."""
    root, error = random.randint(6, 12), Fraction(random.choice([5, 15]), 10)
    centre, z = random.randint(11, 19), Fraction(random.randrange(60, 250, 2), 100)
    spread, limit, tail = root * error, centre + z * error, NormalDist().cdf(-float(z))
    return SheetQuestion(
        "A bad run of holes",
        f"Your score for a hole has mean **{centre}** and standard deviation "
        f"**{written(spread)}**. By the central limit theorem, what is the chance that your mean "
        f"over **{root**2}** independent holes is above **{written(limit)}**? Make no continuity "
        "correction. A normal table gives the share below z, and so does Python's "
        "statistics.NormalDist().cdf(z).",
        tail,
        f"The standard error is {written(error)}, so z = {written(z)}. Take the upper tail.",
        {
            "Used the standard deviation of one hole": NormalDist().cdf(-float(z / root)),
            "Gave the lower tail": 1 - tail,
            "Gave both tails": 2 * tail,
            "Stopped at z": z,
        },
    )


def win_margin(random: Random) -> SheetQuestion:
    """Find the margin of a proportion."""
    holes, rate = random.randrange(200, 2600, 100), Fraction(random.randint(26, 44), 100)
    variance = rate * (1 - rate) / holes
    return SheetQuestion(
        "The margin of a win rate",
        f"A bot wins **{rate * holes}** of **{holes:,}** holes. What is the 95% margin of its win "
        f"rate? {_MARGIN_IS} Give a proportion, or a percentage with its % sign.",
        1.96 * sqrt(variance),
        f"1.96 × √({written(rate)} × {written(1 - rate)} / {holes}).",
        {
            _NO_FACTOR: sqrt(variance),
            "Left out the square root": Fraction("1.96") * variance,
            "Gave the interval's whole width": 3.92 * sqrt(variance),
        },
    )


def holes_needed(random: Random) -> SheetQuestion:
    """Find the sample size for a proportion's margin."""
    rate, margin = Fraction(random.randint(22, 42), 100), Fraction(random.randint(3, 9), 200)
    variance, factor = rate * (1 - rate), Fraction("1.96")
    return SheetQuestion(
        "Holes for a win rate",
        f"You expect a bot to win about **{100 * rate}%** of its holes, and want a 95% margin of "
        f"at most **{written(100 * margin)}** percentage points. Planning with that rate, how many "
        f"holes must it play, at the least? {_MARGIN_IS}",
        Fraction(ceil(variance * (factor / margin) ** 2)),
        f"(1.96 / {written(margin)})² × {written(rate)} × {written(1 - rate)}, rounded up.",
        {
            "Left out the 1.96": Fraction(ceil(variance / margin**2)),
            "Did not square the 1.96": Fraction(ceil(variance * factor / margin**2)),
            "Planned for a rate of 50%": Fraction(ceil((factor / margin) ** 2 / 4)),
        },
    )


def playouts_needed(random: Random) -> SheetQuestion:
    """Scale a sample by the square root law."""
    playouts, times = random.randrange(1100, 5000, 100), random.randint(3, 7)
    wanted = Fraction(random.randint(4, 12), 100)
    return SheetQuestion(
        "Playouts for a finer margin",
        f"With **{playouts:,}** playouts, the Oracle's margin is **{written(wanted * times)}** "
        f"points. How many playouts in all would bring it down to **{written(wanted)}**?",
        Fraction(playouts * times**2),
        f"The margin is to be {times} times smaller: {playouts:,} × {times}².",
        {
            "Scaled the playouts in step with the margin": Fraction(playouts * times),
            "Took the square root in place of the square": playouts * sqrt(times),
            "Gave only the extra playouts": Fraction(playouts * (times**2 - 1)),
        },
    )


def p_value(random: Random) -> SheetQuestion:
    """Add up an exact binomial tail."""
    cuts = random.randint(5, 11)
    limit = random.randint(max(2, cuts - 6), 8)
    hits, chance = cuts - 2, Fraction(sum(value <= limit for value in _VALUES.values()), 13)
    terms = [comb(cuts, k) * chance**k * (1 - chance) ** (cuts - k) for k in range(hits, cuts + 1)]
    tail = sum(terms, Fraction())
    return SheetQuestion(
        "Is the House cheating?",
        f"The House cuts a full deck **{cuts}** times, shuffling each time, and **{hits}** of its "
        f"cards count **{limit}** or less. You suspect it of cutting low cards on purpose. What is "
        "the exact one-sided p-value?",
        tail,
        f"P(X ≥ {hits}), where X is binomial with n = {cuts} and p = {chance}.",
        {
            "Gave the chance of exactly this result": terms[0],
            "Left the observed result out of the tail": tail - terms[0],
            "Gave the complement of the tail": 1 - tail,
        },
    )


def z_score(random: Random) -> SheetQuestion:
    """Standardise a count under the null hypothesis."""
    expected, excess = random.randrange(30, 125, 5), random.randint(9, 26)
    cuts, hearts = 4 * expected, expected + excess
    return SheetQuestion(
        "How many standard deviations?",
        f"In **{cuts}** cuts of a full deck, the House shows a heart **{hearts}** times. If the "
        "cuts are fair, how many standard deviations is that above the expected count? This is "
        "the test statistic z, with no continuity correction.",
        excess / sqrt(cuts * 3 / 16),
        f"({hearts} − {expected}) / √({cuts} × 1/4 × 3/4).",
        {
            "Divided by the variance": Fraction(16 * excess, 3 * cuts),
            "Left 1 − p out of the variance": excess / sqrt(expected),
            "Used the observed rate in the variance": excess / sqrt(hearts * (1 - hearts / cuts)),
        },
    )


def _two_bots(random: Random) -> tuple[str, int, int]:
    """Return some words about two bots, the sum of their variances, and their covariance."""
    first, second = random.sample(range(55, 96), 2)
    shared = random.randint(30, 50)
    words = (
        f"Two bots play the same deals. Their scores have variances **{first}** and **{second}**, "
        f"and covariance **{shared}**."
    )
    return words, first + second, shared


def gap_variance(random: Random) -> SheetQuestion:
    """Find the variance of a difference."""
    words, both, shared = _two_bots(random)
    return SheetQuestion(
        "The variance of a gap",
        f"{words} What is the variance of the difference between their scores on one deal?",
        Fraction(both - 2 * shared),
        f"{both} − 2 × {shared}.",
        {
            "Ignored the covariance": Fraction(both),
            "Took the covariance off only once": Fraction(both - shared),
            "Found the variance of the sum": Fraction(both + 2 * shared),
        },
    )


def gap_margin(random: Random) -> SheetQuestion:
    """Find the margin of a paired difference."""
    (words, both, shared), deals = _two_bots(random), random.randrange(200, 2100, 100)
    error = sqrt((both - 2 * shared) / deals)
    return SheetQuestion(
        "The margin of a paired gap",
        f"{words} After **{deals:,}** deals, what is the 95% margin of the mean difference "
        f"between their scores? {_MARGIN_IS}",
        1.96 * error,
        f"1.96 × √(({both} − 2 × {shared}) / {deals}).",
        {
            "Ignored the covariance": 1.96 * sqrt(both / deals),
            "Took the covariance off only once": 1.96 * sqrt((both - shared) / deals),
            _NO_FACTOR: error,
        },
    )


LESSONS: Final = {
    "1": Lesson("counting", (pair, at_least_one)),
    "2": Lesson("expectation", (house_values, expected_total)),
    "3": Lesson("conditioning", (given_red, two_tens)),
    "4": Lesson("sampling error", (deviation, mean_above, playouts_needed)),
    "5": Lesson("decisions", (two_draws, three_draws)),
    "6": Lesson("paired comparison", (gap_variance, gap_margin)),
    "7": Lesson("bayes", (kept_card, which_bot)),
    "8": Lesson("mean or win", (mean_net, win_the_match)),
    "9": Lesson("binomial", (exactly, at_least_two)),
    "10": Lesson("confidence", (win_margin, holes_needed)),
    "11": Lesson("significance", (p_value, z_score)),
}
