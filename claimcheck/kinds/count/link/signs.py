"""The signs that the weights in rules/weights/ are for: of a stock, and of a claim beside it."""

import re
from collections.abc import Iterator
from functools import cache

from claimcheck.data import vocabulary
from claimcheck.inventory.code import is_source, suffix
from claimcheck.inventory.counters import frameworks
from claimcheck.inventory.counters.blocks import DATA, MARKDOWN
from claimcheck.inventory.counters.index import TEST_PATH
from claimcheck.inventory.counters.stock import Stock
from claimcheck.inventory.counters.words import stem, stems
from claimcheck.kinds.count.link.topic import Topic
from claimcheck.linking.weights import band
from claimcheck.model.counter import Tests


@cache
def _home(path: str) -> tuple[tuple[str, ...], frozenset[str], tuple[str, ...]]:
    """Return the stems of a path's own name, those of the folders above it, and what sort of place it is."""
    folder, _, name = path.rpartition("/")
    kind, above = suffix(path), frozenset(stems(folder))
    own = stems(name.removesuffix(f".{kind}"))
    if kind and name.partition(".")[0].lower() in vocabulary("counters")["gathering files"]:
        own = stems(folder.rpartition("/")[2]) or own
    sort = (
        "document" if kind in MARKDOWN else "data" if kind in DATA else "code" if is_source(path) else "other"
    )
    sorts = [f"home {sort}", f"home depth {min(path.count('/') + bool(path), 5)}"]
    sorts += ["home among tests"] * bool(TEST_PATH.search(f"{path}/"))
    sorts += ["home aside"] * (not above.isdisjoint(map(stem, vocabulary("counters")["side folders"])))
    return own, above, tuple(sorts)


def called(stock: Stock) -> tuple[str, ...]:
    """Return the stems of the stock's own name; of tests, what their framework is called."""
    if isinstance(stock.counter, Tests):
        framework = stock.counter.framework
        return () if framework == "any" else stems(" ".join(sorted(frameworks.words(framework))))
    return stems(stock.name.rpartition(" > ")[2])


def own_stems(stock: Stock) -> set[str]:
    """Return the stems of its name, and of the file or folder that holds it."""
    return {*stems(stock.name), *_home(stock.home)[0]}


def unexplained(topic: Topic, stock: Stock) -> list[str]:
    """Return the words before the noun that neither the stock's name nor its path accounts for."""
    known = {*called(stock), *stems(stock.name), *stems(stock.home)}
    also = vocabulary("counters")
    return [
        word
        for word, group in topic.qualifiers.items()
        if known.isdisjoint(group) and known.isdisjoint(also.get(f"also {word}", ()))
    ]


def _noun_in(topic: Topic, name: tuple[str, ...], where: str) -> Iterator[str]:
    plain = [each for each in name if each not in _collection_stems()] or list(name)
    if topic.noun in name:
        spare = sum(each != topic.noun and each not in topic.nearby for each in plain)
        yield f"{where} ends in the noun" if plain[-1] == topic.noun else f"{where} holds the noun"
        yield f"{where} has {min(spare, 2)} more words"
    elif not topic.synonym_stems.isdisjoint(name):
        yield f"{where} holds a synonym"
    elif name and topic.nearby.issuperset(plain):
        yield f"{where} is said nearby"
    if any(not group.isdisjoint(name) for group in topic.qualifiers.values()):
        yield f"{where} holds a modifier"


@cache
def _collection_stems() -> frozenset[str]:
    return frozenset(map(stem, vocabulary("counters")["collection words"]))


def _by_path(topic: Topic, stock: Stock) -> Iterator[str]:
    home = stock.home
    for paths, how in (([topic.place], "placed"), (topic.named, "named"), (topic.around, "mentioned")):
        if home and home in paths:
            yield f"home is {how}"
            break
        if any(path and home.startswith(f"{path}/") for path in paths):
            yield f"home is under what is {how}"
            break
    else:
        yield from ["another path is named"] * bool(topic.named)
    if home and home == topic.claim.place.path:
        yield "home is this section" if stems(stock.name) in topic.headings else "home is this document"
    elif topic.folder:
        is_within, top = f"{home}/".startswith(f"{topic.folder}/"), home.partition("/")[0]
        is_near = top == topic.folder.partition("/")[0]
        yield (
            "home is this folder"
            if home == topic.folder
            else "home is below"
            if is_within
            else "home is near"
            if is_near
            else "home is far"
        )


def tie_signs(topic: Topic, stock: Stock) -> list[str]:
    """What ties a stock to the claim's words and paths."""
    own, above, _ = _home(stock.home)
    signs = [*_noun_in(topic, called(stock), "name"), *_noun_in(topic, own, "home"), *_by_path(topic, stock)]
    if topic.is_of_a_peer(stock.home):
        signs.append("home is another project")
    if topic.noun in above:
        signs.append("a folder above holds the noun")
    if topic.noun in stems(stock.name.rpartition(" > ")[0]):
        signs.append("the block around holds the noun")
    if any(name in stock.name for name in topic.identifiers):
        signs.append("name is quoted")
    if stock.home != topic.claim.page and topic.label_stems & {*stems(stock.name), *own, *above}:
        signs.append("holds its label")
    if topic.qualifiers:
        left = len(unexplained(topic, stock))
        share = "all" if not left else "none" if left == len(topic.qualifiers) else "partly"
        signs.append(f"modifiers {share} explained")
    return signs


def stock_signs(stock: Stock) -> list[str]:
    """What the stock is like, whatever the claim."""
    signs = [f"family {stock.family}", *_home(stock.home)[2], *(f"cut {trait}" for trait in stock.traits)]
    if stock.family == "files":
        signs.append(f"cut suffix {stock.name}")
    return [*signs, *_opening_signs(stock)]


def _opening_signs(stock: Stock) -> list[str]:
    """Lines that share only a keyword, as all that begin with `return` do, are seldom one kind of thing."""
    start = getattr(stock.counter, "starting", "")
    if not start or stock.family == "section":
        return []
    words = re.findall(r"\w+", start)
    if vocabulary("counters")["keywords"].issuperset(words):
        return ["opens with keywords" if words else "opens with a mark"]
    return ["opens with a key" if start.endswith(":") else "opens with a name"]


def distance(stated: int, value: int) -> str:
    if value == stated:
        return "agrees"
    gap = abs(value - stated)
    share = band(gap / stated, (0.03, 0.1, 0.25, 0.5, 1))
    return f"{'above' if value > stated else 'below'} by {'one' if gap == 1 else share}"
