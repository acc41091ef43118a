"""Whether an unread program could run a thing: only if it names it, or a script that does."""

import posixpath
import re
from collections.abc import Iterable

from claimcheck.cache.remember import memo, per_file
from claimcheck.errors import Unreadable
from claimcheck.evidence.ci.settings import CONVENTIONS
from claimcheck.evidence.ci.suites import tools_for
from claimcheck.evidence.cmake.values import word_set
from claimcheck.model.ci import Gap, Sought
from claimcheck.tree.base import Tree
from claimcheck.tree.globs import fits
from claimcheck.tree.repository import CONFIG_NAME

MAX_SCRIPTS = 300

# Ends the text of a gap in a build tool, whose plugins may make any check but another language's tests.
ANY_TOOL = "*"
SCRIPT_ENDINGS = tuple(word_set(".sh .bash .py .js .mjs .cjs .ts .ps1 .bat .cmd .pl .rb .cmake"))
_LANGUAGES = ((".py",), (".js", ".mjs", ".cjs", ".ts", ".mts", ".jsx", ".tsx"))
_TASKS: dict[str, str] = CONVENTIONS["tasks"]
_USUAL_FILES = ("*Makefile", "*package.json", "*Dockerfile")
_SETTINGS = (".yml", ".yaml", ".toml", ".json", ".ini", ".cfg", ".nix", "file", "rc")
_OWN = (CONFIG_NAME, ".gitlab-ci.yml")
_USUAL_SCRIPTS = word_set(
    "build test tests check ci cibuild run setup configure bootstrap entrypoint noxfile"
)
_COMMENT = re.compile(r'^[ \t]*+(?:#|//|\* |/\*).*+|"""(?:[^"]++|"(?!""))*+"""', re.M)
# A word that may start a program: no part of a path, and not followed by a verb that only installs.
_CALLED = re.compile(r"(?<![\\\w-])[a-z]++(?![\\/\w-]| (?:install|add|config|-g)\b)")
_USES_LOCAL = re.compile(rb"uses: *+['\"]?\./")
_WORD = re.compile(r"[\w*.-]++")
_LISTS_FOLDERS = word_set("""find glob rglob listdir iterdir scandir walk readdir readdirSync run-parts""")
_STARTS_PROGRAMS = re.compile(
    rb"subprocess|system\(|[pP]open|os\.exec|spawn|runpy|import_module|exec_module|pexpect|plumbum|pytest\.main|unittest\.main"
    rb"|TestLoader"
    rb"|child_process|execa|shelljs|zx|Command\b|os/exec"
)
_IMPORT = re.compile(r"^[ \t]*+(?:import|from) .*+|require\(.*+", re.M)
_TEST_FILE = re.compile(r"(?:^|[/_.-])(?:tests?|spec|conftest|xtask)[/_.-]")


def _words(text: str) -> set[str]:
    return set(_WORD.findall(_COMMENT.sub("", text)))


@per_file
def _file_words(path: str, data: bytes) -> tuple[str, ...]:
    """A program that starts no other can run only what it imports."""
    text, ending = data.decode(errors="replace"), posixpath.splitext(path)[1]
    if ending not in (".py", ".js", ".mjs", ".cjs", ".ts", ".rs", ".go"):
        return tuple(sorted(_words(text)))
    imported = _words(" ".join(_IMPORT.findall(text)))
    words = {part + ending for word in imported for part in word.split(".")} | {
        word for word in imported if word.endswith(SCRIPT_ENDINGS)
    }
    return tuple(sorted(words | _words(text) if _STARTS_PROGRAMS.search(data) else words))


@memo
def _scripts_by_name(tree: Tree) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for path in tree.paths:
        if path.endswith(SCRIPT_ENDINGS):
            found.setdefault(posixpath.basename(path), []).append(path)
    return found


def _files(tree: Tree, patterns: Iterable[str]) -> list[str]:
    endings = tuple(pattern[1:] for pattern in patterns if pattern.startswith("*"))
    named = [pattern for pattern in patterns if tree.exists(pattern)]
    return named + ([path for path in tree.paths if path.endswith(endings)] if endings else [])


def _task_files(tree: Tree, words: Iterable[str]) -> list[str]:
    return [_TASKS[word] for word in words if word in _TASKS and tree.exists(_TASKS[word])]


@memo
def words_from(tree: Tree, files: tuple[str, ...], text: str = "") -> frozenset[str] | None:
    """Return the words of these files and this text, and of every script named there; None if too many."""
    words, waiting = _words(text), _files(tree, files)
    seen: set[str] = set()
    scripts = _scripts_by_name(tree)
    waiting += [path for word in words for path in scripts.get(word, ())] + _task_files(
        tree, _CALLED.findall(text)
    )
    while waiting:
        if (path := waiting.pop()) in seen:
            continue
        seen.add(path)
        try:
            found = _file_words(tree, path)
        except Unreadable:
            return None
        if len(seen) > MAX_SCRIPTS:
            return None
        words.update(found)
        waiting += [path for word in found for path in scripts.get(word, ())]
        if path.endswith(SCRIPT_ENDINGS):
            waiting += _task_files(tree, found)
    return frozenset(words)


@memo
def _workflow_words(tree: Tree, workflow: str) -> frozenset[str]:
    """Return the words of a workflow, of any local ones and actions, and of the root's task files."""
    words = words_from(tree, (workflow,)) or frozenset()
    files = sorted({file for tool, file in _TASKS.items() if tool in words})
    if ".github" in words and _USES_LOCAL.search(tree.read(workflow)):
        files += [path for path in tree.under(".github") if path.endswith((".yml", ".yaml"))]
    return words | (words_from(tree, tuple(files)) or frozenset()) if files else words


def leads_to(tree: Tree, workflow: str, path: str) -> bool:
    words = _workflow_words(tree, workflow)
    return posixpath.basename(path) in words or not words.isdisjoint(tools_for(path))


def named_in(tree: Tree, files: tuple[str, ...], word: str) -> bool:
    """Say whether the files themselves have the word outside their comments."""
    found = _file_words.many(tree, _files(tree, files)).values()
    return any(isinstance(words, Unreadable) or word in words for words in found)


def names(words: frozenset[str], name: str) -> bool:
    """Say whether the words name a program, or a path: itself, by a glob or by its folder."""
    folder, base = posixpath.split(name)
    ending = posixpath.splitext(base)[1]
    if base in words and base != ANY_TOOL:
        return True
    is_listing = not _LISTS_FOLDERS.isdisjoint(words) or "**" in words
    places = folder.split("/") if is_listing else [posixpath.basename(folder)]  # `find` descends
    if not ending or (folder and words.isdisjoint(places)):
        return False
    # A short pattern that ends in a star is more likely part of a regular expression.
    globs = [
        word for word in words if 0 < word.count("*") < 3 and (word.endswith(ending) or word.find("*") > 3)
    ]
    lists = bool(folder) and not _LISTS_FOLDERS.isdisjoint(word.rpartition(".")[2] for word in words)
    return any(fits(base, glob) for glob in globs) or (lists and ending in words)


@memo
def _suite_names(tree: Tree, patterns: tuple[str, ...], name: str) -> bool:
    base = posixpath.basename(name)
    needle = base.removesuffix(".py").encode(errors="replace")
    for path in _files(tree, patterns):
        try:
            has_name = path != name and _TEST_FILE.search(path) and needle in tree.read(path)
            if has_name and names(frozenset(_file_words(tree, path)), base):
                return True
        except Unreadable:
            return True
    return False


def settings_at_root(tree: Tree) -> list[str]:
    """A program that is not known keeps its settings there, as a rule."""
    names = tree.children("")[1]
    return [each for each in names if each.endswith(_SETTINGS) and "lock" not in each and each not in _OWN]


def _may_drive(program: str, test: str) -> bool:
    """A driver of tests finds those of its language in its own way. For others it must name their tool."""
    languages = (endings for endings in _LANGUAGES if program.endswith(endings))
    return "test" in posixpath.basename(program) and test.endswith(next(languages, ""))


def may_hide(tree: Tree, gap: Gap, sought: Sought) -> bool:
    """Say whether what was not read may run the thing, although no command was seen to."""
    wanted, script = sought.names, sought.path
    if gap.hides == "anything" or sought.is_place:
        return True
    if gap.hides == "scripts":
        return bool(script) and _suite_names(tree, gap.files, script)
    if gap.text.endswith(ANY_TOOL) and ANY_TOOL in wanted:
        return True
    files = gap.files
    if gap.hides == "usual" and set(wanted) - {script, "colcon"} == {"ctest"}:
        wanted += ("cmake", "test", "tests")  # a CTest is not run by a program that is told nothing of it
    elif gap.hides == "usual":
        if wanted != (script,) or posixpath.splitext(posixpath.basename(script))[0] in _USUAL_SCRIPTS:
            return True
        files = (*_USUAL_FILES, *settings_at_root(tree))
    elif wanted and tools_for(wanted[0]) and any(_may_drive(file, wanted[0]) for file in files[:1]):
        return True
    words = words_from(tree, files, gap.text)
    return words is None or any(names(words, name) for name in wanted)
