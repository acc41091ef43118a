"""What a scope claim reaches beyond: the runs of one renderer, or of all of them."""

from claimcheck.data import vocabulary
from claimcheck.evidence.names import key, words
from claimcheck.inventory.suites.corpora import corpora
from claimcheck.kinds.result import runs
from claimcheck.kinds.result.binding import not_asserted
from claimcheck.kinds.result.bound import BoundScope, Target
from claimcheck.kinds.result.claim import ScopeClaim
from claimcheck.kinds.result.corpus import is_pictures, named_corpus
from claimcheck.kinds.result.targets import target_of, targets
from claimcheck.linking.product import product_words
from claimcheck.linking.subjects import index, renderers
from claimcheck.model.corpus import Corpus
from claimcheck.tree.base import Tree


def _corpus(tree: Tree, claim: ScopeClaim, meant: list[Target]) -> Corpus | None:
    pictures = [corpus for corpus in corpora(tree) if is_pictures(corpus)]
    if index(tree, "corpus").find(claim.statement.text):
        return named_corpus(tree, [claim.statement.text], pictures)
    own = (corpus for corpus in pictures if any(target.corpus == corpus.name for target in meant))
    return next(own, max(pictures, key=lambda corpus: len(corpus.scenes), default=None))


def _names_scene(claim: ScopeClaim, corpus: Corpus) -> bool:
    text, subject = claim.statement.text, words(claim.said_of)
    names = (scene.name for scene in corpus.scenes)
    return any(name in subject or f"`{name}" in text if name.isalpha() else name in text for name in names)


def _is_method(tree: Tree, claim: ScopeClaim) -> bool:
    """A comparison that "is pixel-exact" has a tolerance, and makes no claim about what is drawn."""
    is_test = any(
        found.outright and found.subjects[0].kind != "lane" for found in renderers(tree).find(claim.said_of)
    )
    return is_test or not vocabulary("scope")["comparisons"].isdisjoint(words(claim.said_of.lower())[-1:])


def _is_of_product(tree: Tree, claim: ScopeClaim, auditing: bool) -> bool:
    """Whether an absolute is said of the project or of a renderer, and not of a function or a file."""
    scope = vocabulary("scope")
    named, rest = renderers(tree).find(claim.said_of), claim.said_of
    for found in reversed(named):
        rest = rest[: found.start] + rest[found.end :]
    left = {key(word) for word in words(rest)} - scope["determiners"] - {"s"}
    products = {*scope["products"], *scope["copies"], *product_words(tree), *vocabulary("subjects")["apis"]}
    is_product = bool(named or left - {"it"}) and left <= products
    is_original = bool(index(tree, "corpus").find(claim.against)) or not scope["originals"].isdisjoint(
        words(claim.against.lower())
    )
    is_pixels = "pixel" in claim.phrase.lower()
    if auditing:
        is_visual = not scope["drawing"].isdisjoint(words(claim.statement.text.lower()))
        is_product |= bool(named) and named[-1].end == len(claim.said_of)
        is_original |= is_visual and bool(index(tree, "corpus").find(claim.statement.text))
        is_bare = is_product and not claim.against
        return is_pixels or is_bare or (is_original and (is_product or is_visual or not claim.bounded))
    # With no name and no original, "rendering is pixel-perfect" may only mean that nothing is blurred.
    is_fidelity = is_original or (is_pixels and bool(named or claim.against or left - scope["generalities"]))
    return not claim.bounded and is_fidelity and (is_product or (bool(named) and is_original))


def _is_of_everything(tree: Tree, claim: ScopeClaim, said: set[str]) -> bool:
    """Read "verified on real hardware", said of the project. That it was tested on a system says less."""
    scope, results = vocabulary("scope"), vocabulary("results")
    plain = [scope[section] for section in ("evidence", "products", "determiners", "trials")]
    rest = said.difference(*plain, results["auxiliaries"], vocabulary("counts")["stops"])
    rest -= set(words(claim.phrase.lower()))
    is_weak = claim.reach == "platform" and not claim.success
    return not is_weak and all(word.isdigit() or word in product_words(tree) for word in rest)


def _is_about_runs(
    tree: Tree, claim: ScopeClaim, corpus: Corpus, meant: list[Target], auditing: bool
) -> bool:
    """Whether "verified on Windows" is said of the comparison, and not of a build or of other tests."""
    said = set(words(claim.own.lower()))
    if claim.bounded or not vocabulary("results")["topic"].isdisjoint(said - {"conformance", "parity"}):
        return True
    is_named = any(target.firm and (target.named_by or runs.has_reports(tree, target)) for target in meant)
    is_other = not vocabulary("scope")["other work"].isdisjoint(said)
    if is_named and (not is_other or any(target.outright for target in meant)):
        return True
    is_general = not vocabulary("scope")["findings"].isdisjoint(said) or _is_of_everything(tree, claim, said)
    if is_other or not is_general:
        return False
    # Where there are many renderers, a page that names none may mean one that the corpus never meets.
    return auditing or corpus.declared or len(runs.every_target(tree, corpus)) == 1


def _tested(tree: Tree, claim: ScopeClaim) -> list[Target]:
    known = renderers(tree)
    matches = known.matches(claim.said_of, "outright", outright=True)
    if not matches and not vocabulary("results")["topic"].isdisjoint(words(claim.said_of.lower())):
        matches = known.matches(claim.said_of, "sentence") or known.matches(claim.statement.text, "sentence")
    return [target_of(tree, matches[0])] if len({match.subject.family for match in matches}) == 1 else []


def _is_left_alone(tree: Tree, claim: ScopeClaim, auditing: bool) -> bool:
    """`check` leaves records alone. In a manual, an undated "was verified on Windows" is no record."""
    is_record = claim.date or claim.statement.genre != "manual" or claim.reach == "absolute"
    has_evidence = claim.reach == "api-proof" or any(map(is_pictures, corpora(tree)))
    if not auditing and ((claim.stance == "dated" and is_record) or not has_evidence):
        return True
    return claim.reach == "absolute" and _is_method(tree, claim)


def _obstacle(tree: Tree, claim: ScopeClaim, corpus: Corpus, meant: list[Target], auditing: bool) -> str:
    """Return why the corpus's runs have no bearing on it, if they have none."""
    if claim.reach == "absolute" and _names_scene(claim, corpus):
        return "it is said of named scenes; state a figure for the corpus to have it checked"
    if claim.reach == "absolute" and not _is_of_product(tree, claim, auditing):
        return "it is not said of what is drawn, and there is evidence of nothing else"
    if claim.reach in ("absolute", "test-proof") or _is_about_runs(tree, claim, corpus, meant, auditing):
        return ""
    return "it is not said of the image comparison, and no other runs leave evidence here"


def _bind(tree: Tree, claim: ScopeClaim, auditing: bool) -> BoundScope:
    reason = not_asserted(claim)
    if reason or claim.reach == "api-proof":
        return BoundScope(claim=claim, reason=reason)
    meant = [] if claim.universal else targets(tree, claim)
    if claim.reach == "test-proof" and not (meant := _tested(tree, claim)):
        is_by_name = not vocabulary("scope")["namings"].isdisjoint(words(claim.said_of.lower()))
        return BoundScope(claim=claim, reason="" if is_by_name else "it names no test that compares images")
    corpus = _corpus(tree, claim, meant)
    if corpus is None:
        return BoundScope(claim=claim, reason="there is no corpus of reference images by which to judge it")
    if reason := _obstacle(tree, claim, corpus, meant, auditing):
        return BoundScope(claim=claim, reason=reason)
    if claim.reach == "absolute":  # any other name is taken for one of the product's
        meant = [target for target in meant if target.named_by or runs.has_reports(tree, target)]
    everyone = meant or runs.every_target(tree, corpus)
    cases = tuple(runs.case(tree, corpus, one, None, auditing=auditing) for one in everyone)
    return BoundScope(claim=claim, cases=cases)


def bind(tree: Tree, claim: ScopeClaim, *, auditing: bool = False) -> BoundScope | None:
    if _is_left_alone(tree, claim, auditing):
        return None
    bound = _bind(tree, claim, auditing)
    return bound if auditing or not bound.reason else None
