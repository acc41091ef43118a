import re

import msgspec
import pytest

from claimcheck.cache.expressions import remembered_in
from claimcheck.cache.store import Store

PATTERNS = [
    (r"(?P<number>\d++)(?: (\w+))?(?<!x)", 0),
    ("straße|[α-ω\U000f0000-\U0010fffd]{2,}", re.I),
    ("straße|[α-ω\U000f0000-\U0010fffd]{2,}", 0),
    (rb"^\xff.*?$", re.M | re.S),
    ("\udcff", 0),
]


def compiled_through(store):
    re.purge()
    with remembered_in(store):
        found = [re.compile(*each) for each in PATTERNS]
    store.save_tables()
    re.purge()
    return found


@pytest.fixture
def store(tmp_path):
    """One that an earlier run has filled."""
    compiled_through(Store("", str(tmp_path)))
    return Store("", str(tmp_path))


def test_a_kept_pattern_is_the_same_and_is_not_parsed_again(store, monkeypatch):
    expected = [re.compile(*each) for each in PATTERNS]
    with monkeypatch.context() as patch:
        patch.delattr(re._parser, "parse")
        found = compiled_through(store)
    assert found == expected
    assert found[0].search("the 12 themes").groupdict() == {"number": "12"}
    assert found[0].search("12").lastgroup == "number"


@pytest.mark.parametrize("row", ["text", [0, [99, 99], 0, {}, [None]], [0, [2**40], 0, {}, [None]]])
def test_a_row_that_is_no_program_is_compiled_afresh(store, row):
    rows = store.table("expressions")
    rows.update(dict.fromkeys(rows, msgspec.Raw(msgspec.msgpack.encode(row))))
    assert compiled_through(store) == [re.compile(*each) for each in PATTERNS]


def test_a_bad_pattern_still_fails_and_re_is_left_as_it_was(store):
    before = re._compiler.compile
    with pytest.raises(re.error), remembered_in(store):
        re.compile("(")
    assert re._compiler.compile is before
