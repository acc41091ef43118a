"""The signs that a claim is about a setting, whatever their values. rules/weights/values.txt weighs them."""

import posixpath
import re
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from claimcheck.data import word_lists
from claimcheck.inventory.settings.places import is_telling
from claimcheck.kinds.value.claim import ValueClaim
from claimcheck.model.setting import Setting, parts_of, words_of
from claimcheck.model.units import factors, measure_of

SAME_SPELLING = "it is spelled the same"
SAME_WORDS = "its name has the same words"
BESIDE = "the comment stands beside it"
TERSE = "it is said as an entry of a reference says it"
TOOLING = "it is in a script of the project's own use"
_NEAR_LINES = 60
_TERSE = 20  # characters
# Not "the server's default", nor "moving the default to 5".
_OWN_DEFAULT = re.compile(r"(?i)(?:^|[^\w\s']) {0,2}(?:the )?default\w*+(?: \w++){0,2}\W{0,5}[0-9]")
_OWNED = re.compile(r"(?:\w's|[a-z] [A-Z]\w++) (?:own )?default")
_SAID = ("none", "one", "two", "three or more")

_words = word_lists("values")


class _Likeness(NamedTuple):
    """How one name of a setting stands to the claim. The closest sorts first."""

    distance: int
    unexplained: int
    signs: list[str]


def _number_of(words: Collection[str]) -> str:
    return _SAID[min(len(words), 3)]


def _plain(text: str) -> set[str]:
    """Return the words of a text as a set in which "limit" and "max" are one."""
    return {"max" if word in _words("limit words") else word for word in words_of(text)}


def rarity(claim: ValueClaim) -> list[str]:
    """Many settings are 1 or 30 s, and few are 750. The weights of these signs say how few."""
    value, measure = f"{claim.value:g}", measure_of(claim.unit) or "number"
    digits = re.sub(r"e.*|\D", "", value).strip("0")
    return [f"the value is a {measure} of {_number_of(digits)} digits", f"the value is the {measure} {value}"]


class Signs:
    def __init__(self, claim: ValueClaim, product: tuple[str, ...]) -> None:
        self.claim = claim
        self.subject = words_of(claim.subject)
        self.said = _plain(" ".join((claim.words, *claim.names[:1], claim.subject)))
        is_ceiling = (claim.role == "limit" or "up to" in claim.words.lower()) and "min" not in self.said
        self.said |= {"max"} if is_ceiling else set()
        self._product = set(product)

    @cached_property
    def _described(self) -> set[str]:
        statement = self.claim.statement
        return _plain(
            " ".join((statement.text, self.claim.words, *statement.context[: 3 * bool(self.subject)]))
        )

    @cached_property
    def _around(self) -> set[str]:
        return self._described | _plain(" ".join((*self.claim.statement.context, self.claim.place.path)))

    @cached_property
    def _of_claim(self) -> list[str]:
        claim, statement = self.claim, self.claim.statement
        is_terse = len(statement.text) < _TERSE or _OWN_DEFAULT.search(statement.text)
        where = "a comment" if statement.genre == "code" else "a document"
        return [
            f"the claim is a {claim.role}",
            f"the claim is a {claim.role} in a {statement.passage}",
            TERSE if is_terse else f"it is said in the running text of {where}",
            *["it is said to be something else's default"] * bool(_OWNED.search(statement.text)),
            *["the claim has a condition"] * claim.qualified,
        ]

    def _by_subject(self, name: str, setting: Setting) -> _Likeness | None:
        own, subject = words_of(name), self.subject
        size, joined = f"of {_number_of(own)} words", "".join(own)
        if joined == "".join(subject) or set(own) == set(subject):
            is_same = name.lstrip("-") == self.claim.subject.lstrip("-")
            return _Likeness(
                0, not is_same, [SAME_WORDS, f"{SAME_WORDS}, {size}", *[SAME_SPELLING] * is_same]
            )
        is_end = "".join(subject).endswith(joined)
        if is_end or set(own) < set(subject):
            placed = _plain(" ".join((*setting.scope, *setting.names, setting.path))) | self._product
            rest = {word for word in subject if word not in joined} - placed
            # The variables of a program, and its keys, all open with one word.
            is_prefixed = rest == {subject[0]} and (self.claim.subject.isupper() or "." in self.claim.subject)
            left = "only the prefix" if is_prefixed else _number_of(rest)
            how = f"its name {'ends' if is_end else 'is a part of'} the stated one"
            return _Likeness(1, len(rest), [f"{how}, {size}", f"{left} of the stated name is left over"])
        if (stated := _plain(self.claim.subject)) <= _plain(name):
            rest = _plain(name) - stated - self._around
            how = f"its name holds the stated one, of {_number_of(stated)} words"
            return _Likeness(2, len(rest), [how, f"{_number_of(rest)} of its longer name is not said"])
        return None

    def _by_name(self, name: str, setting: Setting) -> _Likeness | None:
        own = words_of(name)
        if not own:
            return None
        if self.subject and (found := self._by_subject(name, setting)):
            return found
        if any(words_of(other) == own for other in self.claim.names):
            return _Likeness(3, 0, [f"another name near the number is its name, of {_number_of(own)} words"])
        shared = _plain(name) & self.said
        rest = _plain(name) - shared - self._around
        if not shared - {"max"} or len(rest) > len(shared):
            return None
        how = "beside another name" if self.subject else "in plain words"
        is_phrase = len(own) > 1 and " ".join(own) in " ".join(words_of(self.claim.words))
        signs = [
            f"{_number_of(shared)} of its words are said {how}",
            f"{_number_of(rest)} of its name is not said",
        ]
        return _Likeness(
            4, len(rest) - len(shared), [*signs, *["its name is a phrase of the text"] * is_phrase]
        )

    def _by_place(self, setting: Setting) -> Iterator[str]:
        place = self.claim.place
        folder, _, name = setting.path.rpartition("/")
        if setting.path == place.path:
            yield (
                "it is near the comment"
                if abs(setting.line - place.line) < _NEAR_LINES
                else "it is in the same file"
            )
        elif "/" in place.path and setting.path.startswith(f"{posixpath.dirname(place.path)}/"):
            yield "it is in the same folder"
        elif self.claim.statement.genre == "code":
            yield "it is far from the comment"
        known = _plain(" ".join(setting.names)) | self._product | _words("telling names")
        for what, text in (
            ("block", " ".join(setting.scope)),
            ("file", name.partition(".")[0]),
            ("folder", folder),
        ):
            if shared := (_plain(text) - known) & self._around:
                yield f"the text has {_number_of(shared)} words of its {what}"
            elif what == "file" and _plain(text) - known:
                yield "its file is about something else"
        if not _words("tooling").isdisjoint(folder.split("/")):
            yield TOOLING
        if is_telling(name):
            yield "its file is one of settings"
        if shared := {word for word in (_plain(setting.note) - known) & self._described if len(word) > 3}:
            count = "many" if len(shared) > 4 else _number_of(shared)
            yield f"the lines around it have {count} words of the text"

    def _by_kind(self, setting: Setting) -> Iterator[str]:
        claim = self.claim
        yield f"it is a {setting.form}"
        yield f"the claim is a {claim.role}, and it is a {setting.form}"
        if "default" in parts_of(" ".join((*setting.names, *setting.scope[:2]))):
            yield f"the claim is a {claim.role}, and it is called a default"
        if claim.subject.startswith("--") and any(name.startswith("--") for name in setting.names):
            yield "both are flags"
        if claim.unit or setting.unit:
            yield (
                "both have a unit"
                if claim.unit and setting.unit
                else f"only {'the text' if claim.unit else 'it'} has a unit"
            )

    def of(self, setting: Setting, is_beside: bool = False) -> list[str]:
        """Return no signs if the claim cannot mean the setting."""
        if not factors(setting.unit, self.claim.unit):
            return []
        named = min(filter(None, (self._by_name(name, setting) for name in setting.names)), default=None)
        if not (named or is_beside):
            return []
        found = [*(named.signs if named else ()), *[BESIDE] * is_beside]
        return [*found, *self._by_place(setting), *self._by_kind(setting), *self._of_claim]
