"""The page in real headless Chromium."""

import io
import json

import pytest
from PIL import Image

from claimcheck.rule_pages import rule_page
from tests.report.browser import chromium
from tests.report.samples import PAYLOAD, sample
from tests.support import require_program, scenes

SHOWN = "[data-verdict]", "node.dataset.verdict + ' ' + node.dataset.path"
FOCUSED = "document.activeElement.closest('.card')?.dataset.path"


@pytest.fixture(scope="module")
def browser():
    require_program("chromium")
    with chromium() as page:
        yield page


def rewritten(repo):
    assert repo.run("report", "-o", "../report.html").status == 0
    return repo.root.parent / "report.html"


def written(repo, *args):
    return rewritten(sample(repo, *args))


def lowered(repo, rule):
    settings = json.loads(repo.read("claimcheck.yaml")) | {"severity": {rule: "warning"}}
    return repo.write({"claimcheck.yaml": json.dumps(settings)})


def unfold(page):
    page.value("for (const one of document.querySelectorAll('details')) one.open = true")


def complaints(page):
    return page.seen("Log.entryAdded", "Runtime.exceptionThrown")


def test_it_leads_with_the_stale_claim_and_loads_nothing(browser, repo):
    page = browser.open(path := written(repo))
    assert page.each("h1") == ["2 claims are stale."]
    assert page.each("h2")[0] == "Fix first"
    card = " ".join(page.each(".card")[0].split())
    wrote, broke = repo.git("log", "-2", "--reverse", "--format=%h").split()
    for part in (
        "README.md:1",
        "stated 3 actual 4",
        f"Written {wrote} 2025-04-01",
        f"Made false {broke}",
        "ago",
    ):
        assert part in card
    assert "claimcheck repin writes 4" in card
    assert page.each("mark")[0] == "3"
    asked = {event["request"]["url"].partition(",")[0] for event in page.seen("Network.requestWillBeSent")}
    assert asked - {"data:image/png;base64", "data:"} == {path.as_uri()}
    assert complaints(page) == []


def test_stated_sizes_are_plotted_at_their_heights(browser, repo):
    page = browser.open(written(repo))
    middle = "(box => Math.round(box.y + box.height / 2))(node.getBoundingClientRect())"
    ((top, bottom),) = page.each("path.size", "(box => [box.top, box.bottom])(node.getBoundingClientRect())")
    assert page.each("circle.supported", middle) == [pytest.approx(top, abs=2)]
    assert page.each("circle.stale", middle) == [pytest.approx(bottom, abs=2)]
    assert bottom - top > 20


def test_a_red_scene_shows_its_three_images(browser, repo):
    page = browser.open(written(repo))
    assert page.each(".red img", "[node.alt, node.naturalWidth]") == [
        [f"{title} image of kite", 8] for title in ("Reference", "Actual", "Diff")
    ]
    assert "3/4 scenes match at tolerance 0" in page.each("#lanes")[0]
    assert page.each(".gates tbody tr", "node.innerText.split(/\\s+/).join(' ')")[0].startswith(
        "lane fake Why 4 0 yes"
    )


def test_it_filters_by_verdict_rule_and_path_from_the_keyboard(browser, repo):
    page = browser.open(written(repo))
    everything = page.each(*SHOWN)
    page.value("document.querySelector('nav a:last-child').focus()")
    page.press("Tab", "ArrowRight")
    assert page.each(*SHOWN) == ["stale README.md", "stale docs/guide.md"]
    assert page.each("h2") == ["Fix first"]
    page.press("/", *"GUIDE")
    assert (page.each(*SHOWN), page.each("output")) == (["stale docs/guide.md"], ["Showing 1 of 3 findings"])
    page.press("j")  # in the box, it is a letter
    assert (page.each(*SHOWN), page.each("#empty")) == ([], ["Nothing matches these filters."])
    page.press("Escape")
    assert page.each(*SHOWN) == everything
    page.press(*"tour.md")
    assert page.each(*SHOWN) == ["supported docs/tour.md"]  # which was folded away
    page.press("Escape")
    page.value("document.querySelector('[name=rule]').focus()")
    page.press("ArrowDown")
    assert page.each("[data-verdict]", "node.dataset.rule") == ["orphan-reference"]
    page.press("Tab", "Tab", "Enter")  # the Clear button
    assert page.each(*SHOWN) == everything
    assert complaints(page) == []


def test_keys_move_between_findings_and_fold_them(browser, repo):
    page = browser.open(written(repo))
    page.press("j", "j")
    assert page.value(FOCUSED) == "docs/guide.md"
    page.press("k", "Enter")
    assert (page.value(FOCUSED), page.each(".card", "node.open")[:2]) == ("README.md", [False, True])


def test_it_follows_the_colour_scheme_and_the_switch(browser, repo):
    def is_dark():
        return Image.open(io.BytesIO(browser.screenshot())).convert("L").getpixel((2, 2)) < 60

    path = written(repo)
    for scheme in ("light", "dark"):
        browser.open(path, 500, 300, scheme)
        assert is_dark() == (scheme == "dark")
        browser.press("Tab", "Tab", "Enter")
        assert is_dark() != (scheme == "dark")


def test_it_fits_a_phone_and_reads_without_scripts(browser, repo):
    page = browser.open(written(repo, "w" * 300), width=340, scripts=False)
    assert (page.each("form"), len(page.each(".card"))) == ([], 3)
    unfold(page)
    assert page.value("[innerWidth, document.documentElement.scrollWidth]") == [340, 340]


def test_hostile_text_stays_text(browser, repo):
    path = written(repo, PAYLOAD)
    # The page must be safe without its policy too.
    path.write_text(path.read_text().replace("Content-Security-Policy", "none"))
    page = browser.open(path)
    unfold(page)
    assert page.value("[window.owned ?? 0, document.scripts.length, document.images.length]") == [0, 1, 3]
    assert page.each("a", "node.getAttribute('href')[0]") == ["#"] * len(page.each("a"))
    for holder in ("blockquote", ".subject", "pre"):
        assert "<script>window.owned=1</script> <img src=x" in page.each(holder)[0]
    page.press("/", *'onerror="')
    assert len(page.each(".card")) == 1
    assert complaints(page) == []


def test_it_filters_by_severity(browser, repo):
    page = browser.open(rewritten(lowered(sample(repo), "orphan-reference")))
    page.value("document.querySelector('[name=severity]').focus()")
    page.press("ArrowDown")
    assert page.each(*SHOWN) == ["stale README.md", "stale docs/guide.md"]
    page.press("ArrowDown")
    assert page.each("[data-verdict]", "node.dataset.rule") == ["orphan-reference"]


@pytest.mark.parametrize(
    ("search", "paths"),
    [
        ("3-scene", ["docs/README.md"]),
        ("PLUGINS 70", ["README.md"]),
        ("stale-count README.md", ["README.md", "docs/README.md"]),
        ("stale-count /README.md", ["README.md"]),
        ("stale-count ./docs/", ["docs/README.md", "docs/guide.md"]),
    ],
)
def test_it_searches_sentences_and_paths_from_the_root(browser, repo, search, paths):
    sample(repo).commit({"docs/README.md": "We keep a 3-scene shapes corpus.\n"})
    page = browser.open(rewritten(repo))
    page.press("/", *search)
    assert sorted(page.each("[data-path]", "node.dataset.path")) == paths


def test_headings_and_tiles_count_what_is_shown_and_the_totals_are_explained(browser, repo):
    page = browser.open(written(repo))
    assert page.each("#fix > .lead") == [
        "3 findings: 2 stale claims + 1 about runners, references or settings."
    ]
    assert (page.each(".level")[0], page.each("[data-tile] b")) == ("3 ERRORS", ["2", "1"])
    page.press("/", *"/docs")
    assert (page.each(".level"), page.each("[data-tile] b")) == (["1 OF 3 ERRORS"], ["1 of 2", "0 of 1"])
    assert page.each("output") == ["Showing 1 of 3 findings, 1 supported"]


def test_a_tile_filters_to_its_group_and_filters_survive_a_reload(browser, repo):
    page = browser.open(written(repo))
    everything = page.each(*SHOWN)
    page.click("[data-tile='to re-pin']")
    assert page.each(*SHOWN) == ["stale README.md", "stale docs/guide.md"]
    page.click("[name=verdict][value=stale] + span")
    page.press("/", *"guide")
    assert page.reload().each(*SHOWN) == ["stale docs/guide.md"]
    assert page.each("[aria-pressed=true] strong, :checked + span") == ["stale", "to re-pin"]
    page.click("[data-tile='to re-pin']")
    assert page.each("[aria-pressed=true]") == []
    page.click("[name=clear]")
    assert (page.reload().each(*SHOWN), complaints(page)) == (everything, [])


def test_a_link_to_a_finding_lasts_and_arrives_unfolded_marked_and_focused(browser, repo):
    page = browser.open(written(repo))
    page.click("[data-path='docs/guide.md'] .more > a:last-child")
    link = page.value("location.hash")
    others = {f"docs/a{index}.md": "The shapes corpus has 3 scenes.\n" for index in range(8)}
    moved = "# Guide\n\n" + repo.read("docs/guide.md")
    lowered(repo, "stale-count").commit(others | {"docs/guide.md": moved})
    page = browser.open(path := rewritten(repo))
    page.value(f"document.querySelector('{link}').open = false")
    page.value(f"new Promise(done => {{ onhashchange = () => setTimeout(done); location.hash = '{link}' }})")
    folded = page.each(".card:not([open])", "node.id")[-1]
    state = "[node.id, node.open, getComputedStyle(node).boxShadow != 'none', node.matches(':focus-within')]"
    assert page.each(":target", state) == [[link[1:], True, True, True]]
    assert page.each(":target .path")[0] == "docs/guide.md:3"
    assert browser.open(path, at=f"#{folded}").each(":target", state) == [[folded, True, True, True]]
    assert 0 <= page.each(":target", "node.getBoundingClientRect().top")[0] < 800


def test_the_keyboard_goes_on_from_where_a_jump_led(browser, repo):
    page = browser.open(written(repo))
    page.press("/", *"guide")
    page.value("document.querySelector('nav [href=\"#corpora\"]').focus()")
    page.press("Enter")
    assert page.value("document.activeElement.id") == "corpora-title"
    page.press("Tab")
    assert page.value("document.activeElement.closest('section').id") == "corpora"
    page.press("k")
    assert page.value(FOCUSED) == "reference/gone.png"


def test_a_jump_does_not_take_back_the_focus_once_the_reader_has_moved_on(browser, repo):
    page = browser.open(written(repo))
    page.value("""new Promise(done => {
        onhashchange = () => setTimeout(done);
        document.querySelector('nav [href="#corpora"]').click();
        document.querySelector('[name=q]').focus();
    })""")
    assert page.value("document.activeElement.name") == "q"


def test_links_lead_to_the_committed_line_or_say_why_there_are_none(browser, repo):
    page = browser.open(written(repo))
    assert "no remote named origin" in page.each(".links")[0]
    repo.git("remote", "add", "origin", "git@github.com:owner/name.git")
    size = "The shapes corpus has 3 scenes"
    guide = f"# Guide\n\n{size}.\n\nThe shapes corpus has 2 scenes.\n"
    page = browser.open(rewritten(repo.write({"docs/guide.md": guide, "docs/new.md": f"{size}.\n"})))
    link = (
        "(one => one.href?.split('/').pop() ?? one.textContent)(node.querySelector('.more > :is(a, span)'))"
    )
    none = "This line is not committed, so it has no link."
    assert dict(page.each("[data-rule=stale-count]", f"[node.querySelector('.path').innerText, {link}]")) == {
        "README.md:1": "README.md?plain=1#L1",
        "docs/guide.md:3": "guide.md?plain=1#L1",
        "docs/guide.md:5": none,
        "docs/new.md:1": none,
    }
    assert page.each(".links") == []


def test_no_table_is_cut_off_on_a_phone(browser, repo):
    sample(repo).commit(
        {"docs/a/path/that/is/far/too/long/for/a/phone.md": "The shapes corpus has 3 scenes.\n"}
    )
    unfold(page := browser.open(rewritten(repo), width=390))
    assert page.each("#corpora .scroll", "node.scrollWidth - node.clientWidth") == [0, 0, 0]
    assert max(page.each("td", "node.getBoundingClientRect().right")) < 390


def test_no_reason_needs_a_pointer(browser, repo):
    page = browser.open(written(repo, "word " * 30), width=800)
    page.value("document.querySelector('.why summary').focus()")
    page.press("Enter")
    assert "Fails on mismatch" in page.each(".why")[0] and "claimcheck.yaml" in page.each(".why")[0]
    assert rule_page("stale-count").summary.replace("`", "") in page.each(".card")[0]
    assert page.each(".subject")[0].count("word") == 30
    assert page.value("document.querySelectorAll('body [title]').length") == 0


def test_a_moved_sentence_is_not_called_false_when_written(browser, repo):
    pages = {f"old/{index:02}.md": f"Page {index}.\n" for index in range(40)}
    size = "The oracle corpus has 12 scenes.\n"
    repo.commit(scenes(12) | pages | {"old/zebra.md": size})
    repo.commit(scenes(13))
    repo.commit(dict.fromkeys([*pages, "old/zebra.md"]) | {"guide/corpus.md": size})
    assert browser.open(rewritten(repo)).each(".age")[0].startswith("went stale")
