"""A run's report settles a count of tests that reading can only come near."""

from msgspec.structs import replace

from claimcheck.inventory.counters.reported_tests import reported
from claimcheck.kinds.count.link.choice import Choice
from claimcheck.kinds.count.link.signs import unexplained
from claimcheck.kinds.count.link.weigh import Weighing
from claimcheck.model.counter import Tests

_LIKELY = 0.5  # to be a total, by its wording
_LEAST_SHARE = 0.6  # a number below this share of the tests that ran may be of some of them


def by_run(weighing: Weighing) -> Choice | None:
    """It must be plain which tests are meant: all of them, or those that the sentence names."""
    topic, claim = weighing.topic, weighing.topic.claim
    if not topic.is_of_tests or topic.is_of_test_files:
        return None
    suites = [one for one in weighing.today if one.stock and not unexplained(topic, one.stock)]
    # Words that fit the whole suite, such as its runner's name, choose no folder of it.
    whole = [one for one in suites if one.stock and not one.stock.home]
    is_chosen = bool(topic.named or (topic.qualifiers and not whole))
    option = next(iter(suites if is_chosen else whole), None)
    if not (option and option.stock and isinstance(option.counter, Tests) and weighing.prior >= _LIKELY):
        return None
    counters = [replace(option.counter, unit=unit) for unit in ("cases", "enabled")]
    runs = [(counter, run.total) for counter in counters if (run := reported(topic.tree, counter))]
    if not runs or not (is_chosen or claim.whole or claim.value >= _LEAST_SHARE * runs[0][1]):
        return None
    counter, total = next((each for each in runs if claim.holds(each[1])), runs[0])
    # Some people count functions and not cases, and a runner may leave out ignored tests or examples.
    is_read_so = any(one.counter and claim.holds(one.value) and "cut exact" in one.signs for one in suites)
    if (claim.part or claim.narrowed or is_read_so) and not claim.holds(total):
        return None
    return Choice(replace(option, value=total, stock=replace(option.stock, counter=counter)), True, True)
