"""Whether a number is worded as a total of something here, before anything is counted."""

import re

from claimcheck.data import vocabulary
from claimcheck.kinds.count.claim import CountClaim
from claimcheck.linking.weights import band, chances, weights

_SIZES = (3, 4, 6, 10, 20, 50, 200, 2000)
_WORD = re.compile(r"[a-z]{2,}|[%$→✅❌?=~]")


def _page(claim: CountClaim) -> str:
    path = claim.page
    if claim.statement.genre != "manual":
        return claim.statement.genre
    if claim.is_headline:
        return "top readme" if not path or path.lower().startswith("readme") else "top guide"
    return "inner front page" if claim.is_prominent else "top page" if "/" not in path else "inner page"


def claim_signs(claim: CountClaim) -> list[str]:
    """What the number is like, and where it stands."""
    flags = {
        "whole": claim.whole,
        "part": claim.part,
        "narrowed": claim.narrowed,
        "outcome": claim.outcome,
        "attribute": claim.is_attribute,
        "spelled": claim.written[0].isalpha(),
        "round": claim.value % 10 == 0,
        "placed": claim.place_name,
        "has a list": claim.listed,
        "qualified": claim.modifiers,
        "owned by another": claim.owner not in ("", *vocabulary("counts")["owners"])
        and claim.owner not in " ".join(claim.statement.context[-1:]).lower(),
        "in a cell of its own": claim.row_label,
        f"bound {claim.bound}": claim.bound != "exact",
    }
    return [
        f"page {_page(claim)}",
        f"passage {claim.statement.passage}",
        f"size {band(claim.value, _SIZES)}",
        *(name for name, holds in flags.items() if holds),
    ]


def wording_signs(claim: CountClaim) -> list[str]:
    """Everything by which a project's own stock is told from a part, an example or a measurement."""
    text = claim.statement.text.lower()
    before, _, after = text.partition(claim.written.lower())
    near = (*_WORD.findall(before)[-8:], *_WORD.findall(after)[:8])
    headings = " ".join(each for each in claim.statement.context[-3:] if len(each) < 60).lower()
    signs = (
        "always",
        *claim_signs(claim),
        f"noun {claim.noun}",
        f"after {claim.lead or 'nothing'}",
        f"before {claim.follow or 'nothing'}",
        f"numbers {band(len(re.findall(r'[0-9]+', text)), (2, 3, 5, 9))}",
        f"line {band(claim.place.line, (15, 60, 200, 600))}",
        f"depth {min(claim.page.count('/'), 4)}",
        *(["bold"] if "**" in claim.phrase else []),
        *(f"modifier {word}" for word in claim.modifiers),
        *(f"near {word}" for word in near),
        *(f"under {word}" for word in _WORD.findall(headings)),
        *(f"in {word}" for word in _WORD.findall(claim.page.lower())),
    )
    return list(dict.fromkeys(signs))


def chance_of_a_total(claim: CountClaim) -> float:
    return chances([weights("count-wording").score(wording_signs(claim))])[0]


def prior_sign(chance: float) -> str:
    return f"wording {band(chance, (0.1, 0.25, 0.5, 0.75, 0.9))}"
