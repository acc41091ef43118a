"""Writing a number so that its article, its table and the links to its heading stay valid."""

import re
from collections.abc import Iterator
from itertools import takewhile

from claimcheck.inventory.code import suffix
from claimcheck.kinds.count.rewriting.obstacle import Obstacle
from claimcheck.kinds.count.rewriting.page import Figure, Page
from claimcheck.model.assessment import Fix
from claimcheck.prose import is_document
from claimcheck.reader.documents import documents
from claimcheck.tree.base import Tree

_ARTICLE = re.compile(r"(?<![\w'-])([Aa]n?|AN)[\s\0*_`\[#/]{1,80}+\Z")
_END_OF_TARGET = re.compile(r"[\w -]*+(?:`_|\]\[?\]|>>)")
_OWN_LINK = re.compile(r"[^\[\]\n]{0,100}+\]\(#([^)\s]{1,200}+)\)")
_TOO_NARROW = "its table's column is too narrow for the new number"
_VOWEL_FIRST = re.compile(r"(?i)eight|eleven|8|1[18](?:\d{3})*+(?!\d)")


def _article(page: Page, figure: Figure, new: str) -> list[Fix]:
    found = _ARTICLE.search(page.text, max(0, figure.start - 90), figure.start)
    if not found:
        return []
    wanted = found[1][0] + "n" * bool(_VOWEL_FIRST.match(re.sub(r"\W", "", new)))
    return [Fix(page.place(*found.span(1)), found[1], wanted)] if wanted != found[1].replace("N", "n") else []


def _widened(page: Page, border: int, growth: int) -> Iterator[Fix]:
    """Move the border at that offset in every other line of a grid table."""
    own, column = page.lines.position(border)
    lines = page.text.split("\n")
    for numbers in (range(own - 1, 0, -1), range(own + 1, len(lines) + 1)):
        for number in takewhile(lambda at: lines[at - 1].lstrip().startswith(("+", "|")), numbers):
            line = lines[number - 1]
            if line[column - 1 : column] not in ("+", "|") or not line[:column].isascii():
                raise Obstacle(_TOO_NARROW)
            mark, start = line[column - 1], page.lines.start(number) + column - 1
            fill = line[column - 2] if mark == "+" and line[column - 2] in "-=" else " "
            yield Fix(page.place(start, start + 1), mark, fill * growth + mark)


def _in_columns(page: Page, figure: Figure, new: str) -> list[Fix]:
    """A reST table is drawn in columns, so the cell's padding must make up for the change of length."""
    rest = page.text[figure.end : page.line_end(figure.end)]
    if re.match(r" [^\s|]", page.text[figure.passage.start + len(figure.passage.text.rstrip()) :][:2]):
        raise Obstacle(_TOO_NARROW)  # one space parts it from the next cell
    border = re.search(r"(?<= )\||(?<=  )\S", rest)
    growth = len(new) - len(figure.written)
    if not border:
        return [Fix(page.place(figure.start, figure.end), figure.written, new)]
    cell = rest[: border.start()]
    end = figure.end + len(cell)
    lack = 1 + (border[0] != "|") + growth - (len(cell) - len(cell.rstrip()))
    if lack > 0 and border[0] != "|":
        raise Obstacle(_TOO_NARROW)
    # With its border, so that it clashes with another widening of the column, which then waits its turn.
    old, padded = figure.written + cell + border[0], cell.rstrip().ljust(len(cell) - growth + max(lack, 0))
    own = Fix(page.place(figure.start, end + 1), old, new + padded + border[0])
    return [own, *(_widened(page, end, lack) if lack > 0 else ())]


def _own_links(page: Page, figure: Figure, new: str, link: re.Pattern[str]) -> list[Fix]:
    """Mend "[text](#the-8-plugins)" in the heading's own page, and the text if it repeats the heading."""
    title = f"{figure.before}{figure.written}{figure.after}".strip("# ")
    number = re.compile(rf"(?<![^\W_]){re.escape(figure.written)}(?![^\W_])")
    fixes: list[Fix] = []
    for found in link.finditer(page.text):
        opening = page.text.rfind("[", 0, found.start())
        text, spans = page.text[opening + 1 : found.start() - 1], [found.span()]
        spans += [(opening, found.start())] if number.search(text) else []
        hits = [hit.span() for span in spans for hit in number.finditer(page.text, *span)]
        is_plain = page.text.startswith("](#", found.start() - 1) and (figure.written + new).isdecimal()
        if not is_plain or len(hits) != len(spans) or (len(spans) > 1 and text != title):
            raise Obstacle("this page links to its heading")
        fixes += (Fix(page.place(*hit), figure.written, new) for hit in hits)
    return fixes


def _of_heading(tree: Tree, page: Page, figure: Figure, new: str) -> list[Fix]:
    title, _, below = page.text[figure.passage.start : figure.start + 1_000].partition("\n")
    rule = re.match(r"([^\w\s])\1++(?=\s)", below)
    if (
        rule
        and suffix(page.path) != "md"
        and len(rule[0]) < len(title.rstrip()) + len(new) - len(figure.written)
    ):
        raise Obstacle("its heading's underline is too short for the new number")
    # Every site makes its anchors differently, but all keep the words and their order.
    words = re.findall(r"[^\W_]+", figure.before + figure.written + figure.after)[:30]
    joined = r"(?:[\W_]|%\w\w){0,12}?".join(map(re.escape, words))
    link = re.compile(rf"(?i)(?:\S#|\]: #|<<|[^\w`]`)(?:[^\w\s]|_|%\w\w){{0,20}}?{joined}")
    for path in filter(is_document, documents(tree)):
        data = b"" if path == page.path else tree.read(path)
        if words[-1].lower().encode() in data.lower() and link.search(data.decode(errors="replace")):
            raise Obstacle(f"{path} links to its heading")
    return _own_links(page, figure, new, link)


def _is_in_a_target(page: Page, figure: Figure) -> bool:
    """Whether it is in a link that finds its target by its text: `The 8 plugins`_ or [[The 8 plugins]]."""
    return bool(_END_OF_TARGET.match(page.text, figure.end, figure.end + 100))


def _links_to_its_heading(page: Page, figure: Figure) -> bool:
    """As "[The 8 plugins](#the-8-plugins)" does. It changes when that heading does."""
    link = _OWN_LINK.match(page.text, figure.end)
    return link is not None and figure.written in re.findall(r"[0-9]+", link[1])


def spelled(tree: Tree, page: Page, figure: Figure, new: str) -> list[Fix]:
    if figure.written.startswith("0"):
        raise Obstacle("it is written as a label")
    if _is_in_a_target(page, figure):
        raise Obstacle("it is in the name of a link's target")
    if _links_to_its_heading(page, figure):
        raise Obstacle("it links to a heading that has the same number")
    links = _of_heading(tree, page, figure, new) if figure.passage.kind == "heading" else []
    is_drawn = figure.passage.kind == "cell" and suffix(page.path) in ("rst", "rest")
    if is_drawn and len(new) != len(figure.written):
        return [*_in_columns(page, figure, new), *_article(page, figure, new)]
    own = Fix(page.place(figure.start, figure.end), figure.written, new)
    return [own, *_article(page, figure, new), *links]
