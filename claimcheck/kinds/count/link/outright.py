"""A path, an identifier or a list that is said to hold the things. It is not weighed: it decides."""

from msgspec.structs import replace

from claimcheck.data import vocabulary
from claimcheck.inventory.code import is_source
from claimcheck.inventory.counters.stock import Stock
from claimcheck.inventory.counters.words import stems
from claimcheck.kinds.count.claim import FEW, CountClaim
from claimcheck.kinds.count.link import signs
from claimcheck.kinds.count.link.choice import Choice
from claimcheck.kinds.count.link.options import Option
from claimcheck.kinds.count.link.topic import Topic
from claimcheck.kinds.count.link.weigh import Weighing


def _is_of_its_kind(topic: Topic, stock: Stock) -> bool:
    """A file of code may hold two of the things, or be a helper to them; a picture is one picture."""
    known, noun = vocabulary("counters"), topic.claim.noun
    if stock.family == "folders":
        return noun in known["folder nouns"] and "deep" not in stock.traits
    if stock.family == "tests":
        return topic.is_of_tests and "exact" in stock.traits and "minor framework" not in stock.traits
    if stock.family != "files" or topic.is_of_tests:
        return False
    is_code = is_source(f"a.{(stock.name or stock.home).rpartition('.')[2]}")
    is_folders_name = stems(stock.home.partition("/*")[0])[-1:] == (topic.noun,)
    is_said = not topic.telling.isdisjoint(stems(stock.name)) or "as written" in stock.traits
    # One file of data may hold a thousand rules.
    is_one_each = (not is_code or noun in known["one file each"]) and 2 * stock.value > topic.claim.value
    is_plain = is_said or not {"minor suffix", "affix", "one name"}.intersection(stock.traits)
    return is_plain and (
        noun in known["file nouns"]
        or ("as written" in stock.traits and not is_code)
        or ((is_folders_name or is_said) and is_one_each)
    )


def _is_meant(topic: Topic, stock: Stock) -> bool:
    if stock.family == "members":
        return (
            stock.name == topic.claim.place_name
            and topic.claim.noun in vocabulary("counters")["member nouns"]
        )
    left = set(signs.unexplained(topic, stock)) - vocabulary("counts")["neutral"]
    return stock.home == topic.place and not left and _is_of_its_kind(topic, stock)


def _has_outgrown_it(claim: CountClaim, listed: int) -> bool:
    """A list within a sentence that is too short may be giving examples; one that is too long cannot be."""
    is_close = 0 < abs(listed - claim.value) <= max(2, claim.value / 3)
    is_listing = listed > claim.value if claim.sample else claim.statement.passage != "heading"
    return (
        claim.whole
        and claim.is_prominent
        and claim.bound == "exact"
        and is_close
        and is_listing
        and listed > 2
    )


def _part_given_the_whole(topic: Topic, options: list[Option]) -> list[Option]:
    """In "42 audio tests", where the suite has 42 and tests/audio/ fewer, the folder is what is named."""
    is_kind = not vocabulary("counts")["test kinds"].isdisjoint(topic.qualifiers)  # said of any test
    if not (topic.is_of_tests and topic.qualifiers and topic.claim.whole) or is_kind:
        return []
    suites = [(one, one.stock) for one in options if one.stock and one.stock.family == "tests"]
    wholes = [stock for one, stock in suites if not stock.home and one.value == topic.claim.value]
    if not wholes or not all(signs.unexplained(topic, stock) for stock in wholes):
        return []
    return [one for one, stock in suites if stock.home and not signs.unexplained(topic, stock)]


def is_pointed(claim: CountClaim) -> bool:
    """Whether a name or a path is said to have just so many, with nothing to narrow them."""
    is_named_first = claim.place_name not in claim.statement.text.partition(claim.written)[2]
    is_total = claim.whole or (is_named_first and claim.lead in ("-", "—", "–", ":", "("))
    return bool(claim.place_name) and is_total and not (claim.part or claim.narrowed or claim.is_attribute)


def _readings(topic: Topic, options: list[Option]) -> list[Option]:
    """Return the ways to count what the sentence points at, such as with and without subfolders."""
    claim = topic.claim
    if claim.listed and not (claim.part or claim.place_name) and _has_outgrown_it(claim, claim.listed):
        return [option for option in options if "family list" in option.signs]
    if (
        claim.bound in ("at-least", "more-than")
        and topic.is_of_tests
        and not (topic.qualifiers or topic.named)
    ):
        # However they are counted, a suite that declares more than the floor has more.
        whole = (one for one in options if one.stock and one.stock.family == "tests" and not one.stock.home)
        return [option for option in whole if claim.holds(option.value)]
    if part := _part_given_the_whole(topic, options):
        return part
    if not is_pointed(claim):
        return []
    meant = [one for one in options if one.stock and _is_meant(topic, one.stock)]
    # A README is no plugin, but it is a file.
    is_any_file = claim.noun in vocabulary("counters")["file nouns"]
    return sorted(meant, key=lambda one: is_any_file and "cut all" not in one.signs)


def _one_for_each(topic: Topic, options: list[Option]) -> Option | None:
    """Where a folder has two files for each thing, as `*.up.sql` and `*.down.sql`, return a count of one."""
    claim = topic.claim
    if not is_pointed(claim) or topic.qualifiers or stems(topic.place)[-1:] != (topic.noun,):
        return None
    own = [one for one in options if one.stock and one.stock.home == topic.place]
    files = max((one.value for one in own if "family files" in one.signs), default=0)
    # Two halves that are only named differently may well be all the things together.
    cuts = {claim.value * 2: {"cut affix", "cut one name"}, claim.value: {"cut one name"}}.get(files, set())
    halves = [one for one in own if 2 * one.value == files and not cuts.isdisjoint(one.signs)]
    return halves[0] if len(halves) > 1 else None


def _by_folder_name(topic: Topic, options: list[Option]) -> Option | None:
    """Return the tests of the folder that "11 e2e tests" names, if there are just so many."""
    claim = topic.claim
    if not (topic.is_of_tests and topic.qualifiers and claim.whole and claim.value >= FEW):
        return None
    equal = (one for one in options if one.value == claim.value and "family tests" in one.signs)
    return next(
        (one for one in equal if one.stock and one.stock.home and not signs.unexplained(topic, one.stock)),
        None,
    )


def outright(weighing: Weighing) -> Choice | None:
    """Any reading may bear the number out. Else the one that once did is meant."""
    claim = weighing.topic.claim
    if named := _by_folder_name(weighing.topic, weighing.today) or _one_for_each(
        weighing.topic, weighing.today
    ):
        return Choice(named, True, False)
    found = _readings(weighing.topic, weighing.today)
    if claim.added and any(option.value == claim.value + claim.added for option in found):
        return None
    agreeing = [option for option in found if claim.holds(option.value)]
    if agreeing and (len(agreeing) == len(found) or claim.bound != "exact"):
        return Choice(agreeing[0], True, claim.bound == "exact")
    recalled = [replace(option, then=weighing.past.value_of(option.counter)) for option in found]
    if agreeing:
        # A folder that gained one file now equals the old number without its helper.
        moved = {one.value != claim.value for one in recalled if one.then == claim.value}
        return None if moved == {True} else Choice(agreeing[0], True, True)
    confirmed = [option for option in recalled if option.then == claim.value]
    # Files of one prefix may be only some of them, and those at any depth may be their parts.
    is_of_files = claim.noun in vocabulary("counters")["file nouns"]
    doubtful = {"cut affix"} if is_of_files else {"cut affix", "cut deep"}
    if not (found := confirmed or [option for option in recalled if doubtful.isdisjoint(option.signs)]):
        return None
    if any(one.then == one.value == claim.value + 1 and "family files" in one.signs for one in found):
        return None  # its author saw the same files, and took one for a helper
    is_alone = found[0].stock is not None and len({one.value for one in found}) == 1
    return Choice(found[0], True, is_alone and claim.bound == "exact")
