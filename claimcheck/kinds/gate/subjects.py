"""Which runners, and which files, the subject of a gate or tolerance claim means."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from claimcheck.data import vocabulary
from claimcheck.evidence import gates
from claimcheck.evidence.names import key, words
from claimcheck.inventory.suites.corpora import corpora as all_corpora
from claimcheck.kinds.gate.bound import Confidence
from claimcheck.kinds.gate.claim import GateClaim, Phrase
from claimcheck.linking import places
from claimcheck.linking.subjects import Index, by_comment, by_file, index, named
from claimcheck.model.behaviour import Behaviour
from claimcheck.model.claim import NOT_ASSERTED, Claim
from claimcheck.model.gates import Runner
from claimcheck.model.source import Evidence
from claimcheck.model.subject import Match, Naming, Subject
from claimcheck.tree.base import Tree

_PLAIN_SECTIONS = ("corpus words", "roles", "differing", "matching", "pictures", "bare")
_LONGEST_TITLE = 80
_READERS = re.compile(
    r"(?i)\byour (?:[\w'-]+ )?(?:project|repo|app|codebase|ci\b|pipeline|workflow|team|org|own|`)"
)
_EXAMPLE = re.compile(r"(?i)\b(?:examples?|templates?|sample)\b(?![/`])")
_GUIDES = ("contributing", "develop", "agents", "claude")
_INTERPRETER = re.compile(r"python[0-9.]*|bash|sh|node")
_SCRIPT = re.compile(r"(?<![\w-])[\w-]++\.(?:sh|bash|py)\b")
_SHORT_PAGE = 2_000  # characters
_ANALYSED = (".sh", ".bash", ".py")


class Meant(NamedTuple):
    subjects: tuple[Subject, ...] = ()
    confidence: Confidence = "named"
    alternatives: bool = False  # any of them may be the one
    by_corpus: bool = False  # the sentence names their corpus, and none of them


def as_of(tree: Tree, claim: Claim, auditing: bool) -> Tree | str:
    """Return the tree that the claim is to be held against, or why there is none."""
    if claim.stance == "current":
        return tree
    if claim.stance != "dated":
        return NOT_ASSERTED[claim.stance]
    if not (auditing and claim.date):
        return f"a record of {claim.date or 'an earlier time'}"
    commit = tree.history.commit_on(claim.date) if tree.history else None
    return tree.history.at(commit.id) if tree.history and commit else f"a record of {claim.date}"


def speaks_of_others(claim: Claim) -> bool:
    """Whether it stands in a template or an example, or addresses the reader's own project."""
    statement, folders = claim.statement, claim.place.path.lower().split("/")[:-1]
    titles = " ".join(text for text in statement.context if len(text) < _LONGEST_TITLE)
    # To contributors, examples and templates are parts of the repository.
    is_guide = not folders and claim.place.path.lower().startswith(_GUIDES)
    shown = _EXAMPLE.findall(f"{statement.text} {titles}".lower())
    if any(each == "example" or not is_guide for each in shown):
        return True
    if not vocabulary("gates")["elsewhere"].isdisjoint(folders):
        return True
    return bool(_READERS.search(" ".join((statement.text, *statement.context))))


def speaks_of_itself(claim: Claim) -> bool:
    """Whether it stands where a project tells contributors about its own checks."""
    name = posixpath.basename(claim.place.path).lower().rpartition(".")[0]
    is_guide = not vocabulary("gates")["contributor pages"].isdisjoint(words(name)) and len(words(name)) <= 3
    is_deep = claim.place.path.count("/") > (4 if name in ("contributing", "agents", "claude") else 2)
    is_own = not claim.place.path or claim.statement.passage == "comment" or (is_guide and not is_deep)
    return is_own and not speaks_of_others(claim)


def is_at_home(claim: GateClaim) -> bool:
    """Elsewhere loose words are seldom about a step, and the table is not worth reading for them."""
    name = words(posixpath.basename(claim.place.path).lower())
    is_near = claim.host or not vocabulary("gates")["project pages"].isdisjoint(name)
    return speaks_of_itself(claim) or (bool(is_near) and not speaks_of_others(claim))


def path_in(text: str) -> str:
    """Return the path that a name is, or the script that a command starts, as it is written."""
    first, second, *_ = [*text.split(), "", ""]
    name = second if second and _INTERPRETER.fullmatch(first) else first
    return name.removeprefix("./") if "/" in name or "." in name.strip(".") else ""


def file_named(tree: Tree, claim: Claim, text: str) -> str | None:
    return places.resolve(tree, claim.place.path, path_in(text))


def script_at(path: str) -> Subject:
    where = Evidence(path, None, "the script")
    return Subject(kind="runner", name=path, where=where, spellings=(), aliases=(), label=path, runner=path)


def _one_each(matches: Iterable[Match]) -> tuple[Subject, ...]:
    """A renderer's name gives a runner and its tests; the runner, which comes first, stands for them all."""
    found: dict[str, Subject] = {}
    for match in matches:
        found.setdefault(
            match.subject.family if match.how != "outright" else match.subject.name, match.subject
        )
    return tuple(found.values())


def _outright(tree: Tree, claim: Claim, known: Index, about: Phrase) -> tuple[Subject, ...]:
    found: list[Subject] = []
    for name in about.names:
        whole = (one for one in known.subjects if key(name.text) in one.spellings)
        path = file_named(tree, claim, name.text) or ""
        scripts = [one for one in known.subjects if one.kind == "runner" and one.name == path]
        found += list(whole) or scripts or ([script_at(path)] if path.endswith(_ANALYSED) else [])
    lanes = (match.subject for match in known.matches(about.text, "outright", outright=True))
    return tuple(
        dict.fromkeys((*found, *(one for one in lanes if one.kind == "lane" and "lane" in about.text)))
    )


def _is_topical(tree: Tree, text: str) -> bool:
    """Beside a corpus with several runners, "golden" or "snapshot" may well be some other suite's word."""
    comparing = index(tree, "runner", "lane", comparing=True).subjects
    shared = {
        word: sum(word in one.name.lower() for one in comparing) for word in vocabulary("subjects")["oracles"]
    }
    topic = {word for word in shared if len(comparing) == 1 or 2 * shared[word] >= len(comparing)}
    said = words(text.lower())
    is_named = "--tolerance" in text or bool(index(tree, "corpus").find(text))
    return is_named or not topic.isdisjoint(said) or not {"corpus", "scene", "scenes"}.isdisjoint(said)


def _has_strangers(tree: Tree, text: str, is_clause: bool) -> bool:
    """Whether some word names neither a corpus nor a renderer. In a clause, only capitalised ones count."""
    for found in reversed(index(tree, "corpus", "runner", "test", "lane").find(text)):
        text = f"{text[: found.start]} the {text[found.end :]}"
    subject_words, gate_words = vocabulary("subjects"), vocabulary("gates")
    known = subject_words["generic"].union(
        subject_words["oracles"], subject_words["roles"], *(gate_words[each] for each in _PLAIN_SECTIONS)
    )
    said = [word for word in text.split()[is_clause:] if word[0].isupper() or not is_clause]
    said = [word.lower() for word in said if not word.endswith("'s") and word.lower() not in known]
    return any(word not in known and not word[0].isdigit() for each in said for word in words(each))


def _is_own_name(tree: Tree, text: str) -> bool:
    """`Metal_Blend_Test` has a renderer's name in it, and is something else than that renderer's runner."""
    is_corpus = any(found.outright for found in index(tree, "corpus").find(text))
    is_data = text.startswith(("-", ".")) or "*" in text or text.endswith((".png", ".md"))
    return not (is_corpus or is_data or text[:1].isdigit()) and any(mark in text for mark in "_./")


def _of_corpus(tree: Tree, text: str) -> tuple[Subject, ...]:
    comparing = index(tree, "runner", "lane", comparing=True).subjects
    corpora = {match.subject.name for match in index(tree, "corpus").matches(text, "sentence")}
    sizes = {(str(len(one.scenes)), one.name) for one in all_corpora(tree)}
    corpora = corpora or {name for size, name in sizes if re.search(rf"\b{size}[ -]scene", text)}
    paired = [one for one in comparing if one.corpus and (one.corpus in corpora or not corpora)]
    shared = vocabulary("subjects")["oracles"].intersection(words(text.lower()))
    return tuple(paired or (one for one in comparing if any(word in one.name.lower() for word in shared)))


def _only_runner(tree: Tree, claim: Claim, about: Phrase) -> tuple[Subject, ...]:
    """Where one runner goes through a corpus, a page that tells of it may call it "the comparison"."""
    gate_words, page = vocabulary("gates"), claim.place.path
    said = {word for word in words(about.text.lower()) if not word.isdigit()}
    is_plain = said <= gate_words["plain comparison"] | gate_words["corpus words"]
    is_topical = not gate_words["comparison signs"].isdisjoint(words(claim.statement.text.lower()))
    if not (page and is_plain and is_topical) or any(
        _is_own_name(tree, one) for one in claim.statement.names
    ):
        return ()
    comparing = index(tree, "runner", "lane", comparing=True).subjects
    if len(comparing) != 1 or not comparing[0].corpus or not speaks_of_itself(claim):
        return ()
    return tuple(comparing) if _tells_of(tree, claim, comparing[0]) else ()


def _tells_of(tree: Tree, claim: Claim, runner: Subject) -> bool:
    """Whether the section speaks of it or of scenes, or the page is short and names no other script."""
    text = tree.text(claim.place.path)
    own = {posixpath.basename(path) for path in (runner.name, *behaviour_of(tree, runner).calls)}
    if len(text) < _SHORT_PAGE and own.issuperset(_SCRIPT.findall(text)):
        return True
    section = text[text.rfind("\n#", 0, claim.place.start) + 1 :].partition("\n#")[0]
    return posixpath.basename(runner.name) in section or _is_topical(tree, section)


def runners_meant(tree: Tree, claim: Claim, about: Phrase, auditing: bool, *, loosely: bool) -> Meant:
    """With `loosely` the predicate is one that only a comparison has, so that fewer words need to name it."""
    known, statement = index(tree, "runner", "test", "lane"), claim.statement
    if statement.subject and (found := _one_each(by_comment(known, claim))):
        return Meant(found)
    if found := _outright(tree, claim, known, about):
        # "`run.sh` calls `judge.py` at tolerance 2" is about the first.
        called = {
            path for one in found if loosely and len(found) > 1 for path in behaviour_of(tree, one).calls
        }
        return Meant(tuple(one for one in found if one.name not in called))
    is_clause = claim.__struct_config__.tag == "tolerance"
    own = [one for one in known.subjects if one.kind == "runner" and one.name == claim.place.path]
    if own and (is_clause or about.refers):
        return Meant(tuple(own), "inferred")
    has_own_name = any(_is_own_name(tree, name.text) for name in about.names)
    is_strange = _has_strangers(tree, about.text, is_clause)
    if not about.names and (only := _only_runner(tree, claim, about)):
        return Meant(only, "inferred", by_corpus=True)
    # A long sentence of a manual names much besides its subject.
    if has_own_name or (is_strange and not (is_clause and not auditing and _is_topical(tree, about.text))):
        return Meant()
    is_topical = _is_topical(tree, statement.text if loosely else about.text)
    aliased = _one_each(index(tree, "runner", "lane").matches(about.text, "sentence"))
    if aliased:
        is_sure = is_topical or about.refers or (auditing and (loosely or "pixel" in about.text))
        return Meant(aliased, "named" if auditing else "inferred", len(aliased) > 1) if is_sure else Meant()
    if here := _one_each(by_file(known, claim)):
        return Meant(here, "inferred") if loosely or about.refers or "this" in about.text.lower() else Meant()
    return _by_surroundings(tree, claim, about, is_topical, auditing, loosely)


def _by_surroundings(
    tree: Tree, claim: Claim, about: Phrase, is_topical: bool, auditing: bool, loosely: bool
) -> Meant:
    naming = named(tree, claim, "runner", "test", "lane", comparing=True)
    naming = Naming(tuple(match for match in naming.matches if match.subject.corpus) or naming.matches)
    if (best := naming.best) and (loosely or about.refers or is_topical):
        is_near = best.how in ("outright", "sentence") and (auditing or is_topical)
        is_sure = is_near or (is_topical and _is_topical(tree, " ".join(claim.statement.context)))
        return (
            Meant((best.subject,), "inferred" if is_sure else "guessed") if is_near or is_topical else Meant()
        )
    is_pictorial = not vocabulary("tolerances")["topic"].isdisjoint(words(claim.statement.text.lower()))
    is_pictorial |= "mismatch" in claim.statement.text and _is_topical(
        tree, " ".join(claim.statement.context)
    )
    everyone = _of_corpus(tree, claim.statement.text)
    if is_topical or (loosely and (auditing or (is_pictorial and len(everyone) == 1))):
        is_sized = "-scene corpus" in about.text and len({one.corpus for one in everyone}) == 1
        is_named = auditing or is_sized or bool(index(tree, "corpus").find(about.text))
        confidence: Confidence = "named" if is_named else "inferred" if len(everyone) == 1 else "guessed"
        return Meant(everyone, confidence, alternatives=len(everyone) > 1, by_corpus=True)
    return Meant()


def runner_of(tree: Tree, subject: Subject) -> Runner:
    """This reads all of CI."""
    if subject.kind == "lane":
        return next(one for one in gates.own_runners(tree) if one.lane == subject.name)
    return gates.runner(tree, subject.runner)


def behaviour_of(tree: Tree, subject: Subject) -> Behaviour:
    if subject.kind == "lane":
        return runner_of(tree, subject).behaviour
    return gates.behaviour_of(tree, subject.runner, subject.name if subject.kind == "test" else "")


def calls_of(tree: Tree, subject: Subject) -> Sequence[tuple[str, Behaviour]]:
    """Return how its callers run it, the runners that use it as their judge included."""
    if subject.kind != "runner":
        return []
    users = ((one.name, behaviour_of(tree, one)) for one in index(tree, "runner").subjects)
    judging = (each for each in users if each[1].judge == subject.name)
    return [*gates.called_as(tree, subject.runner), *judging]
