"""The ways to cache work. All decode by the function's return annotation, so it must be exact."""

import contextlib
import zlib
from collections.abc import Callable, Iterable
from functools import partial, wraps
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar

from claimcheck.cache.entries import Call
from claimcheck.cache.memos import ANYTHING, Memos, Stamp, encode
from claimcheck.cache.registry import Registered, find
from claimcheck.cache.store import Store
from claimcheck.errors import ClaimcheckError, Unreadable

P = ParamSpec("P")
T = TypeVar("T")

# A function's rows are spread over this many files, so that one edit loads and rewrites few of them.
_SHARDS = 16


class Remembers(Protocol):
    @property
    def memos(self) -> Memos: ...

    @property
    def memo_prefix(self) -> str: ...


class Files(Remembers, Protocol):
    """All that the cache asks of a tree."""

    @property
    def store(self) -> Store: ...

    @property
    def answers(self) -> Memos: ...

    def stamp(self, path: str) -> Stamp | None: ...

    def read(self, path: str) -> bytes: ...


Owner = TypeVar("Owner", bound=Remembers)
View = TypeVar("View", bound=Files)


def _key(owner: Remembers, tag: str, arguments: str) -> str:
    return f"\0{owner.memo_prefix}{tag}{arguments}"


def is_remembered(function: Callable[..., Any], owner: Remembers, *args: Any) -> bool:
    """Whether this call of a `memo` would be answered without running it."""
    return owner.memos.holds(_key(owner, vars(function)["tag"], repr(args)), partial(_recheck, owner))


def rechecks(owner: Remembers, *modules: str) -> list[Callable[[], object]]:
    """Return the work on checkpoints that a change has caused, for modules whose names begin so."""
    return owner.memos.awaited(partial(_recheck, owner), modules)


def assume(value: object, function: Callable[..., Any], owner: Remembers, *args: Any) -> None:
    """Give a call of a `memo` its answer. It rests on nothing, so only a view on trial may be told one."""
    owner.memos.assume(_key(owner, vars(function)["tag"], repr(args)), value)


def is_answered(function: Callable[..., Any], tree: Files, *args: Any) -> bool:
    """The same for an `answer`."""
    return tree.answers.holds(_key(tree, vars(function)["tag"], repr(args)), None)


def memo(function: Callable[Concatenate[Owner, P], T]) -> Callable[Concatenate[Owner, P], T]:
    """Remember `function(tree, ...)` until something that it looked at through `tree` changes.

    It must learn nothing in any other way (disk, clock, environment), its other arguments must have a
    stable `repr`, and callers must not change what it returns.
    """
    return _remembering(function, is_checkpoint=False)


def checkpoint(function: Callable[Concatenate[Owner, P], T]) -> Callable[Concatenate[Owner, P], T]:
    """A `memo` that a change seldom alters. It is run again unasked, so that its callers need not be.

    It must be cheap, take only positional strings and numbers, and not fail for those of an earlier state.
    """
    return _remembering(function, is_checkpoint=True)


def _remembering(
    function: Callable[Concatenate[Owner, P], T], is_checkpoint: bool
) -> Callable[Concatenate[Owner, P], T]:
    registered = Registered(function)

    @wraps(function)
    def remembered(owner: Owner, /, *args: P.args, **kwargs: P.kwargs) -> T:
        arguments = f"{args!r}{kwargs or ''}"
        if (value := owner.memos.at_hand(_key(owner, registered.tag, arguments))) is not None:
            return value  # type: ignore[no-any-return]
        call = Call(registered.tag, function.__module__, arguments) if is_checkpoint else None
        return _recall(owner, registered, arguments, lambda: function(owner, *args, **kwargs), call)

    vars(remembered)["tag"] = registered.tag
    return remembered


def _recall(
    owner: Remembers, registered: Registered, arguments: str, compute: Callable[[], T], call: Call | None
) -> T:
    key = _key(owner, registered.tag, arguments)
    return owner.memos.recall(key, compute, registered.decode, partial(_recheck, owner), call)


def _recheck(owner: Remembers, key: str, call: Call) -> None:
    if key == _key(owner, call.tag, call.arguments):  # all past commits share one set of memos
        from ast import literal_eval

        registered = find(call.tag, call.module)
        compute = partial(registered.function, owner, *literal_eval(call.arguments))
        with contextlib.suppress(ClaimcheckError):
            _recall(owner, registered, call.arguments, compute, call)


def answer(function: Callable[Concatenate[View, P], T]) -> Callable[Concatenate[View, P], T]:
    """Like `memo`, for a command's whole result. Any change drops it, but a repeat loads no memo at all."""
    registered = Registered(function)

    @wraps(function)
    def remembered(tree: View, /, *args: P.args, **kwargs: P.kwargs) -> T:
        def compute() -> T:
            tree.answers.need(ANYTHING)
            return function(tree, *args, **kwargs)

        tree.memos.need(ANYTHING)
        key = _key(tree, registered.tag, f"{args!r}{kwargs or ''}")
        return tree.answers.recall(key, compute, registered.decode)

    vars(remembered)["tag"] = registered.tag
    return remembered


class per_file(Generic[P, T]):
    """Remember a pure `function(path, data, ...)` by the file's content, across all views and commits.

    As with a `memo`, callers must not change what it returns.
    """

    def __init__(self, function: Callable[Concatenate[str, bytes, P], T]) -> None:
        self.function = function
        self._registered = Registered(function)

    def __call__(self, tree: Files, path: str, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self.by(self.function, tree, path, *args, **kwargs)

    def _address(self, tree: Files, path: str, args: object, kwargs: object) -> tuple[str, str]:
        table = f"{self._registered.tag}.{zlib.crc32(path.encode(errors='replace')) % _SHARDS}"
        return table, f"{tree.stamp(path)} {path!a}{args or ''}{kwargs or ''}"

    def knows(self, tree: Files, path: str, /, *args: P.args, **kwargs: P.kwargs) -> bool:
        """Whether this call would be answered without reading the file."""
        return tree.store.row(*self._address(tree, path, args, kwargs)) is not None

    def by(
        self,
        work: Callable[Concatenate[str, bytes, P], T],
        tree: Files,
        path: str,
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Return the answer, which `work` gives if there is none yet."""
        table, key = self._address(tree, path, args, kwargs)
        if (row := tree.store.row(table, key)) is not None:
            found: T = tree.store.decoded(row, self._registered.decode)
            return found
        value = work(path, tree.read(path), *args, **kwargs)
        if (packed := encode(value)) is not None:
            tree.store.table(table)[key] = packed
        return value

    def many(
        self, tree: Files, paths: Iterable[str], /, *args: P.args, **kwargs: P.kwargs
    ) -> dict[str, T | Unreadable]:
        """Return each file's answer, or the reason why it has none."""
        answers: dict[str, T | Unreadable] = {}
        for path in paths:
            try:
                answers[path] = self(tree, path, *args, **kwargs)
            except Unreadable as refusal:
                answers[path] = refusal
        return answers
