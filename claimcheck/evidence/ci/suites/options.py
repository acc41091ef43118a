"""The options of a test runner that leave its choice of tests alone."""

from collections.abc import Container

from claimcheck.data import vocabulary
from claimcheck.evidence.ci.tools import Call, is_option
from claimcheck.model.behaviour import UNKNOWN


def is_plain(call: Call, understood: Container[str] = ()) -> bool:
    """An option that is not known, or an argument whose text is not, may leave any test out."""
    known, given = (*call.tool.options, *call.tool.measures, *call.tool.updates), call.given
    others = (name for name in given.values if name not in vocabulary("ci")["output-options"])
    is_known = all(name in understood or any(is_option(name, each) for each in known) for name in others)
    return is_known and not any(word.startswith(UNKNOWN) for word in (*given.operands, *given.rest))
