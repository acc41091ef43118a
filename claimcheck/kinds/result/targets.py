"""Which renderer a claim about runs means."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from claimcheck.data import vocabulary
from claimcheck.evidence.names import key
from claimcheck.kinds.result.bound import Target
from claimcheck.kinds.result.claim import RunClaim
from claimcheck.linking.product import product_words
from claimcheck.linking.subjects import Found, by_comment, by_file, index, renderers
from claimcheck.model.subject import How, Match, Subject
from claimcheck.tree.base import Tree

_BEFORE = re.compile(r"\b(\w++) (?:the |real )?[`*]*$")
_CALLED = re.compile(r"(?<![\w-])([A-Z][\w-]{1,30})`? (?:renderer|backend)\b(?!-)")
_FIELD = re.compile(r"\b(?:Renderer|Backend|Lane)(:| \|) `?([\w-]{2,30}(?: [0-9]{1,2}\b)?)")
_JOINT = re.compile(r"`?(?: lane| renderer| backend)?,? and(?: on| for)?(?: the)? `?|`, `")
_AFTER = re.compile(r"[`*]*(?:'s)? (\w+)")


def target_of(tree: Tree, match: Match) -> Target:
    subject = match.subject
    kin = [one for one in renderers(tree).subjects if one.family == subject.family]
    lane = next((one for one in (subject, *kin) if one.kind == "lane"), None)
    label = (lane or subject).label
    if not lane and label.islower() and key(match.written) == key(label):
        label = match.written  # prose spells a name better than a file name does
    return Target(
        key=subject.family,
        label=label,
        lane=lane.name if lane else "",
        runner=subject.runner,
        test=subject.name if subject.kind == "test" and match.how == "outright" else "",
        corpus=(lane or subject).corpus,
        named_by=match.evidence,
        firm=match.how in ("comment", "outright", "sentence"),
        outright=match.how == "outright" and subject.kind != "lane",
    )


def known_targets(tree: Tree, corpus: str) -> list[Target]:
    families: dict[str, Subject] = {}
    for one in renderers(tree).subjects:
        if one.corpus == corpus:
            families.setdefault(one.family, one)
    targets = (target_of(tree, Match(one, "path", "")) for one in families.values())
    return [replace(target, named_by=None) for target in targets]


def _neighbours(text: str, found: Found) -> tuple[str, str]:
    before = _BEFORE.search(text, max(0, found.start - 24), found.start)
    after = _AFTER.match(text, found.end)
    return before[1].lower() if before else "", after[1].lower() if after else ""


def called(name: str, firm: bool = False) -> Target:
    return Target(f"called {key(name)}", name, firm=firm)


def _stranger(tree: Tree, name: str, firm: bool) -> Target | None:
    """A name that no runner or lane has is still a renderer, whose reports may be found by it."""
    if key(name) in product_words(tree) or index(tree, "corpus").find(name) or "/" in name or "." in name:
        return None
    return called(name, firm)


def is_api(name: str) -> bool:
    return name.lower().rstrip("0123456789 ") in vocabulary("subjects")["apis"]


def _called_renderers(tree: Tree, text: str, firm: bool) -> list[Target]:
    common = vocabulary("counts")["stops"] | vocabulary("subjects")["generic"] | vocabulary("counts")["parts"]
    # After a bar, anything but a well-known name is more likely the title of the next column.
    fields = (name for mark, name in _FIELD.findall(text) if mark == ":" or is_api(name))
    names = (
        name for name in (*_CALLED.findall(text), *fields) if name.lower() not in common and "-" not in name
    )
    return [target for name in names if (target := _stranger(tree, name, firm))]


def _named_in(tree: Tree, text: str, how: How) -> list[tuple[Target, bool]]:
    """Return each renderer that `text` names, but not as a yardstick, and whether it is called a renderer."""
    results, named = vocabulary("results"), []
    for found in renderers(tree).find(text):
        before, after = _neighbours(text, found)
        is_owned = text.startswith("'s", found.end) and after.isdigit()  # it equals Metal's 9/14
        if before in results["comparers"] or after in results["yardsticks"] or is_owned:
            continue
        if len({one.family for one in found.subjects}) == 1:
            way = "outright" if found.outright and how == "sentence" else how
            target = target_of(tree, Match(found.subjects[0], way, text[found.start : found.end]))
            named.append((target, after in vocabulary("subjects")["roles"]))
    return named or [(target, True) for target in _called_renderers(tree, text, how == "sentence")]


def _sole(named: Sequence[tuple[Target, bool]]) -> Target | None:
    for some in ([target for target, _ in named], [target for target, has_role in named if has_role]):
        if len({target.key for target in some}) == 1:
            return some[0]
    return None


def _actor(tree: Tree, name: str) -> Target | None:
    named = _named_in(tree, name, "sentence")
    return named[0][0] if named else _stranger(tree, name, True)


def home_target(tree: Tree, claim: RunClaim) -> Target | None:
    """Return the renderer that the claim's whole document is about."""
    title = claim.statement.context[-1:] if claim.statement.passage != "comment" else ()
    texts: list[tuple[str, How]] = [(claim.place.path, "path"), *((text, "context") for text in title)]
    return next(filter(None, (_sole(_named_in(tree, text, how)) for text, how in texts)), None)


def _from_surroundings(tree: Tree, claim: RunClaim) -> Iterator[Target | None]:
    """Where a text names several renderers, the document's own is meant if it is among them."""
    home = home_target(tree, claim)
    for at, text in enumerate(claim.around):
        is_sentence = at == 0 and text[:20] in claim.statement.text
        named = _named_in(tree, text, "sentence" if is_sentence else "context")
        if named and is_sentence:
            yield named[-1][0] if len(named) == 1 else replace(named[-1][0], firm=False)
        elif named:
            is_home = home is not None and any(target.key == home.key for target, _ in named)
            yield _sole(named) or (home if is_home else Target())
    yield from (target_of(tree, match) for match in by_file(renderers(tree), claim)[:1])
    yield home


def _listed_with(tree: Tree, text: str, first: Target) -> list[str]:
    """Return the names of "soft and gl", where grammar alone cannot tell the second from a common word."""
    lists: list[list[Found]] = []
    for found in renderers(tree).find(text):
        if not (lists and _JOINT.fullmatch(text, lists[-1][-1].end, found.start)):
            lists.append([])
        lists[-1].append(found)
    own = (some for some in lists if any(one.subjects[0].family == first.key for one in some))
    others = (one for one in next(own, ()) if one.subjects[0].family != first.key)
    return [text[one.start : one.end] for one in others]


def targets(tree: Tree, claim: RunClaim) -> list[Target]:
    """Return the renderers that `claim` speaks of; none if it does not say."""
    if claim.statement.subject and (marked := by_comment(renderers(tree), claim)):
        return [target_of(tree, marked[0])]
    # A name that merely stands in a document's clause may be there for contrast.
    own = [
        replace(target, firm=target.outright or not claim.place.path or target.lane != "")
        for target, _ in _named_in(tree, claim.own, "sentence")
    ]
    actors = [target for name in claim.actors if (target := _actor(tree, name))]
    is_list = len(actors) > 1 and re.search(rf"\b(?:and|nor|or) `?{re.escape(claim.actors[-1])}", claim.own)
    found = actors if is_list else [one for one in actors if one.named_by][:1] or own[:1] or actors[:1]
    if found:
        found += (one for name in _listed_with(tree, claim.own, found[0]) if (one := _actor(tree, name)))
        return list({target.key: target for target in found}.values())
    nearest = next(filter(None, _from_surroundings(tree, claim)), None)
    return [nearest] if nearest and nearest.key else []
