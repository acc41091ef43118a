"""Binding a row of a table of tolerances to its scene's entry in the code."""

from collections.abc import Iterator

from claimcheck.cache.remember import memo
from claimcheck.inventory.settings.comparisons import is_chosen_in
from claimcheck.inventory.settings.tables import Entry, tables
from claimcheck.kinds.tolerance.bound import LITERAL, BoundTolerance, Limit
from claimcheck.kinds.tolerance.claim import ToleranceClaim
from claimcheck.model.source import Fact
from claimcheck.reader.documents import document
from claimcheck.tree.base import Tree

_MOST_COLUMNS = 4


def _rows(tree: Tree, path: str, title: str) -> list[ToleranceClaim]:
    claims = document(tree, path).claims or document(tree, path, thorough=True).claims
    rows = (claim for claim in claims if isinstance(claim, ToleranceClaim) and claim.measure == "row")
    return [row for row in rows if row.setting == title]


def _readings(rows: list[ToleranceClaim], table: dict[str, list[Entry]]) -> Iterator[tuple[int, int]]:
    """Yield, for each column at which the tolerances may start, how many rows agree with it."""
    for column in range(_MOST_COLUMNS):
        agreeing = sum(
            any(
                row.value == value or (row.metric == "percent" and row.value == round(value * 100, 6))
                for each in table.get(row.about.text, ())
                for value in each.values[column + row.position :][:1]
            )
            for row in rows
        )
        yield agreeing, -column


@memo
def _source(tree: Tree, path: str, title: str) -> tuple[int, dict[str, list[Entry]]]:
    """The other rows are the witness: the file that agrees with most of them is the table's source."""
    rows = _rows(tree, path, title)
    keys = list(dict.fromkeys(row.about.text for row in rows))
    best: tuple[int, int, dict[str, list[Entry]]] = 0, 0, {}
    for table in tables(tree, keys) if len(keys) > 1 else ():
        agreeing, column = max(_readings(rows, table))
        # A column of thresholds may be of anything.
        is_enough = (4 if "toleran" in title.lower() else 2) * agreeing > len(rows) - 1
        if agreeing > best[0] and is_enough and (agreeing > 1 or len(rows) == 2):
            best = agreeing, -column, table
        if agreeing == len(rows):
            break
    return best[1:]


def bind_row(tree: Tree, claim: ToleranceClaim) -> BoundTolerance | None:
    column, table = _source(tree, claim.place.path, claim.setting) if claim.place.path else (0, {})
    if not table:
        return None
    at, scene = column + claim.position, claim.about.text
    found = tuple(
        Limit(
            subject=scene,
            value=Fact(each.values[at], each.where),
            limits=LITERAL,
            replaceable=is_chosen_in(tree, each.where.path),
        )
        for each in table.get(scene, ())
        if at < len(each.values)
    )
    source = next(iter(table.values()))[0].where.path
    return BoundTolerance(
        claim, (found,) if found else (), "inferred", unbound=f"{source} gives {scene} no tolerance"
    )
