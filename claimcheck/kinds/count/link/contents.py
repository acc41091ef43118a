"""Signs from the things themselves. A page that counts things tends to name them too."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile

from claimcheck.data import vocabulary
from claimcheck.inventory.counters.samples import things
from claimcheck.inventory.counters.stock import Stock
from claimcheck.inventory.counters.words import stems
from claimcheck.kinds.count.link.topic import Topic
from claimcheck.linking.weights import band

_MOST_THINGS = 40
_LONGEST_NAME = 60  # characters
_MOST_BELOW = 40  # lines
_SHARES = (0.2, 0.5, 0.8)
_ENTRY = re.compile(r"\s*+(?:[-*+|]|\d++\.) ([^|:—]{1,60}+)")


def _stems(texts: Iterable[str]) -> set[str]:
    idle = vocabulary("counts")["stops"] | vocabulary("counters")["keywords"]
    words = (word for text in texts for word in re.findall(r"[A-Za-z]\w++", text) if word.lower() not in idle)
    return {each for word in words for each in stems(word) if len(each) > 1}


class Page:
    """The words of a claim's page, as stems: of its line, of the entries below that, and of all of it."""

    def __init__(self, topic: Topic) -> None:
        self._tree, self._path = topic.tree, topic.claim.place.path
        lines = topic.tree.text(self._path).split("\n")
        below = lines[topic.claim.place.line :][:_MOST_BELOW]
        section = takewhile(lambda line: not line.startswith("#"), below)
        self.listed = _stems(found[1] for found in map(_ENTRY.match, section) if found)
        self.said = _stems([topic.claim.statement.text, lines[topic.claim.place.line - 1]]) - {topic.noun}
        self._all = _stems(lines)

    def signs(self, stock: Stock) -> Iterator[str]:
        texts = islice(things(self._tree, stock.counter), min(stock.value, _MOST_THINGS))
        names = [_stems([text[:_LONGEST_NAME]]) for text in texts]
        holders = Counter(chain.from_iterable(names))
        # What several of them share, as a suffix or a keyword, names none.
        names = [{word for word in each if holders[word] <= max(1, len(names) // 5)} for each in names]
        if 2 * sum(map(bool, names)) <= len(names):
            yield "things have no names"
            return
        said = sum(not each.isdisjoint(self.said) for each in names)
        yield f"things in the sentence {band(said, (1, 2, 4))}"
        yield f"share in the sentence {band(said / len(names), _SHARES)}"
        if stock.home != self._path:
            listed = sum(not each.isdisjoint(self.listed) for each in names)
            yield f"share listed below {band(listed / len(names), _SHARES)}"
            known = sum(bool(each) and each <= self._all for each in names)
            yield f"share on the page {band(known / len(names), _SHARES)}"
