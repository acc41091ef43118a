"""The things that a number may count, each with the signs for it that today's tree shows."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator

from msgspec import Struct

from claimcheck.inventory.counters.stock import Stock
from claimcheck.inventory.counters.words import stems
from claimcheck.kinds.count.link import signs
from claimcheck.kinds.count.link.joint import tie
from claimcheck.kinds.count.link.pool import Places, pool
from claimcheck.kinds.count.link.statements import Other, others, peers
from claimcheck.kinds.count.link.topic import Topic
from claimcheck.linking.weights import band
from claimcheck.model.counter import Counter

_ANY_SIZE = range(2, 10**9)


class Option(Struct, array_like=True):
    """A stock; or else, with none, the list that the number introduces or another statement."""

    value: int
    signs: list[str]
    stock: Stock | None = None
    other: Other | None = None
    then: int | None = None  # its value when the number was written
    offset: int = 0  # how far the number was from that, if the gap is taken to have stayed
    chance: float = 0.0

    @property
    def counter(self) -> Counter | None:
        return self.stock.counter if self.stock else None

    @property
    def is_a_thing(self) -> bool:
        """Whether it counts things, and not a document's section or a stated figure."""
        return self.stock is not None and self.stock.family not in ("section", "stated")

    @property
    def is_prose(self) -> bool:
        """Whether it is only what some other text says."""
        return self.other is not None or "cut said" in self.signs


def relation(topic: Topic, value: int) -> list[str]:
    claim = topic.claim
    return [signs.distance(claim.value, value), "holds" if claim.holds(value) else "differs"]


def of_stocks(topic: Topic, stocks: Iterable[Stock]) -> list[Option]:
    return [
        Option(
            stock.value,
            [*signs.stock_signs(stock), *signs.tie_signs(topic, stock), *relation(topic, stock.value)],
            stock,
        )
        for stock in stocks
    ]


def _said_otherwise(topic: Topic, said: list[Other]) -> Iterator[Option]:
    claim = topic.claim
    if claim.listed and claim.listed in topic.plausible:
        shape = "cut in the sentence" if claim.sample else "cut below"
        yield Option(claim.listed, ["family list", shape, *relation(topic, claim.listed)])
    for other in said:
        if other.value != claim.value and other.value in topic.plausible and not other.is_beside(claim):
            yield Option(
                other.value,
                ["family statement", *other.signs(claim), *relation(topic, other.value)],
                other=other,
            )


def _is_placed(topic: Topic, stock: Stock) -> bool:
    return f"{stock.home}/".startswith(f"{topic.place}/") or stock.home == topic.place.rpartition("/*")[0]


def _is_pointed_at(topic: Topic, stock: Stock) -> bool:
    is_whole = stock.home == topic.place != "" and (
        stock.family != "openings" or topic.noun in stems(stock.name)
    )
    is_said = stock.family == "tests" and bool(topic.qualifiers) and not signs.unexplained(topic, stock)
    return is_whole or is_said or stock.name == topic.claim.place_name != ""


def is_said(topic: Topic, option: Option) -> bool:
    """Whether the sentence may mean it outright, whatever its chance."""
    if not (stock := option.stock):
        return True
    is_suite = stock.family == "tests" and (not stock.home or stock.home in topic.named)
    return is_suite or _is_pointed_at(topic, stock)


def today(topic: Topic, places: Places) -> list[Option]:
    """A path that is said to hold the things leaves no other subject, however far off its count is."""
    is_any_size = topic.claim.place_name or topic.is_of_tests or places.is_thorough
    stocks = pool(topic, places, _ANY_SIZE if is_any_size else topic.plausible)
    stocks = [one for one in stocks if not topic.place or _is_placed(topic, one)]
    stocks = [
        one
        for one in stocks
        if one.value in topic.plausible
        or _is_pointed_at(topic, one)
        or (places.is_thorough and one.value > topic.claim.value and topic.noun in signs.own_stems(one))
    ]
    said = others(topic.tree, topic.claim)
    options = [*of_stocks(topic, stocks), *_said_otherwise(topic, said)]
    repeated = Tally(other.value for other in said if other.is_alike(topic.claim))
    close = {one.stock.home for one in options if one.stock and tie(one.signs) == "close"}
    for option in options:
        option.signs.append(f"close ties {band(len(close), (1, 2, 4, 8))}")
        if option.stock and repeated[option.value] > (option.value == topic.claim.value):
            option.signs.append("another statement gives this value")
    _by_peers(topic, options)
    return options


def _by_peers(topic: Topic, options: list[Option]) -> None:
    """A number among many of its noun is of one part, so what it counts must be told from the other parts."""
    found = peers(topic.tree, topic.claim)
    values = {one.value for one in found}
    rank = "largest" if topic.claim.value > max(values, default=0) else "lesser"
    standing = f"peers {band(len(values), (1, 2, 4))}, {rank}"
    theirs = {label for one in found for label in one.labels[:2]} - topic.label_stems
    listing = min(sum(one.is_listed for one in found), 2)
    for option in options:
        option.signs.append(standing)
        if option.stock and not theirs.isdisjoint(signs.own_stems(option.stock)):
            option.signs.append("holds a peer's label")
        if "family list" in option.signs or "home is this section" in option.signs:
            option.signs.append(f"lists of peers agree {listing}")
