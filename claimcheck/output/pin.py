"""What `pin` shows of a question."""

import re
from collections.abc import Iterator, Sequence

from claimcheck.kinds.count.claim import CountClaim
from claimcheck.model.assessment import Candidate
from claimcheck.model.source import HERE
from claimcheck.output.style import Style
from claimcheck.output.terminal import location
from claimcheck.output.text import printable

_Samples = Sequence[Sequence[str]]  # for each candidate, a few of the things counted
_AROUND = 150  # characters of the sentence on each side of the number


def _sentence(claim: CountClaim, style: Style) -> str:
    text = claim.statement.text
    if claim.row_label:
        text = f"{claim.row_label} | {text} ({claim.noun})"
    found = re.search(rf"(?<![\w.]){re.escape(claim.written)}(?!\w)", text)
    if not found:
        return printable(text[: 2 * _AROUND])
    before, after = text[: found.start()], text[found.end() :]
    before = "..." * (len(before) > _AROUND) + before[-_AROUND:]
    after = after[:_AROUND] + "..." * (len(after) > _AROUND)
    return printable(before) + style.paint(printable(found[0]), "yellow") + printable(after)


def _candidates(
    stated: int, candidates: Sequence[Candidate], samples: _Samples, style: Style
) -> Iterator[str]:
    width = max((len(str(each.actual)) for each in candidates), default=0)
    for number, (each, things) in enumerate(zip(candidates, samples, strict=True), start=1):
        value = style.paint(str(each.actual).rjust(width), "green" if each.actual == stated else "red")
        yield style.wrap(
            printable(each.note) + " (no fact can count this)" * (not each.counter),
            f"  {style.paint(f'[{number}]', 'bold')} {value}  ",
        )
        joined = ", ".join(things) + ", ..." * (0 < len(things) != each.actual)
        # Names read well side by side; lines of a table or of code do not.
        for line in things if any(" " in thing for thing in things) else filter(None, [joined]):
            yield style.paint(style.wrap(printable(line), " " * (width + 8)), "dim")


def render(
    claim: CountClaim, candidates: Sequence[Candidate], samples: _Samples, style: Style, position: str = ""
) -> str:
    where = location(claim.place).removeprefix(HERE)
    title = f"{style.paint(where, 'cyan')}  {style.paint(position, 'dim')}".rstrip()
    return "\n".join(
        (
            title,
            style.wrap(_sentence(claim, style), "  "),
            "",
            *_candidates(claim.value, candidates, samples, style),
        )
    )
