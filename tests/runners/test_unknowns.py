"""What cannot be followed is unknown, soon, and with the line that stopped the reading."""

import time

import pytest

from tests.runners.examples import fails, python_loop, shell_loop, studied

CHECK = "build/render > out\ncmp golden/arc.png out\n"
PYTHON_CHECK = "assert open('golden/arc.png').read() == open('out').read()\n"


@pytest.mark.parametrize(
    ("text", "lines", "reason"),
    [
        ("echo start\nif true; then\n  done\nfi\n" + CHECK, {2, 3}, "does not parse"),
        ("echo start\n. ./run.sh\n" + CHECK, {2}, "recursive"),
        ("echo start\nbash run.sh\n" + CHECK, {2}, "recursive"),
        ("again() { again; again; }\nagain\n" + CHECK, {1}, "recursive"),
        ("n=0\nwhile true; do n=$((n + 1)); done\n" + CHECK, {2}, "too long"),
        ("for a in {1..9999}; do for b in {1..9999}; do :; done; done\n" + CHECK, {1}, "too long"),
        ("x=ab\nwhile :; do x=$x$x; done\n" + CHECK, {2}, "too large"),
        ("x=(a b)\nfor n in {1..99}; do x=(${x[@]} ${x[@]}); done\n" + CHECK, {2}, "too l"),
        ("echo " + "$(echo " * 400 + ")" * 400 + "\n" + CHECK, {None, 1}, "too deeply"),
        ("declare -n other=bad\n" + CHECK, {1}, "not followed"),
        ("import sys\ndef broken(:\n" + PYTHON_CHECK, {2}, "does not parse"),
        ("import sys\ndef again(n):\n    return again(n + 1)\nagain(0)\n" + PYTHON_CHECK, {3}, "recursive"),
        ("import sys\nn = 0\nwhile True:\n    n += 1\n" + PYTHON_CHECK, {3, 4}, "too long"),
        ("import sys\nx = [1]\nwhile True:\n    x = x + x\n" + PYTHON_CHECK, {4}, "too l"),
        ("import sys\nx = (1,)\nwhile True:\n    x = (x, x)\n" + PYTHON_CHECK, {3, 4}, "too "),
        ("import sys\nx = 'ab'\nwhile True:\n    x = f'{x}{x}'\n" + PYTHON_CHECK, {4}, "too large"),
        ("import sys\nx = 'ab'\nwhile True:\n    x = '%s%s' % (x, x)\n" + PYTHON_CHECK, {4}, "too large"),
        ("import sys\nexec(open('more.py').read())\n" + PYTHON_CHECK, {2}, "not followed"),
        ("import sys\nx = " + "[" * 300 + "]" * 300 + "\n" + PYTHON_CHECK, {1, 2}, "does not parse"),
    ],
    ids=lambda value: value[:45] if isinstance(value, str) else "",
)
def test_a_script_that_cannot_be_followed_is_unknown(repo, text, lines, reason):
    start = time.process_time()
    behaviour = studied(repo, text)
    stopped = behaviour.fails_on.mismatch.evidence

    assert time.process_time() - start < 3
    assert fails(behaviour) == "???"
    assert (behaviour.iterates.value, behaviour.tolerance.value) == (None, None)
    assert stopped.line in lines
    assert reason in stopped.note


def test_a_printed_difference_of_two_tallies_is_not_the_scripts_verdict(repo):
    script = (
        "#!/bin/bash\nkept=$(jq length golden/marks.json)\nmade=$(jq length out/marks.json)\n"
        'if [ "$made" -gt "$kept" ]; then echo "$((made - kept)) are new"; fi\n'
        'build/grade | while read -r mark; do [ "$mark" = worse ] && exit 1; done\nexit 0\n'
    )
    assert studied(repo, script).fails_on.mismatch.value is None


def test_another_language_is_unknown(repo):
    behaviour = studied(repo, "#!/usr/bin/perl\nexit 0;", path="run.pl")

    assert "only shell and Python" in behaviour.fails_on.mismatch.evidence.note


@pytest.mark.parametrize(
    "body",
    [
        'build/judge "$ref" "$out" || bad=1',
        'build/judge "$ref" "$out" || bad=1\ndiff "$ref" "$out" | head',
        'diff "$ref" "$out" > log\nbuild/weigh log || bad=1',
        'diff "$ref" "$out" > log\nbuild/weigh log | grep -q fine || bad=1',
        'diff "$ref" "$out" > log\n[ "$(du -k log | cut -f1)" = 0 ] || bad=1',
        'source "$KIT/checks.sh"\ncmp "$ref" "$out" || complain',
    ],
)
def test_a_verdict_that_an_unknown_program_gives_is_unknown(repo, body):
    assert studied(repo, shell_loop(body)).fails_on.mismatch.value is None


@pytest.mark.parametrize(
    "body",
    [
        "import reporter\nreporter.note(filecmp.cmp(ref, out))\nreturn True",
        "import reporter\nos.system(f'diff {ref} {out} > log')\nreturn reporter.is_clean('log')",
    ],
)
def test_a_verdict_that_an_unknown_library_gives_is_unknown(repo, body):
    assert studied(repo, python_loop(body)).fails_on.mismatch.value is None


def test_only_the_last_scene_counting_is_only_sometimes(repo):
    mismatch = studied(repo, shell_loop('cmp "$ref" "$out"; bad=$?')).fails_on.mismatch

    assert mismatch.value is None
    assert "only sometimes" in mismatch.evidence.note


def test_a_share_of_the_scenes_may_fail(repo):
    text = shell_loop('all=$((all + 1)); cmp "$ref" "$out" || bad=$((bad + 1))')

    assert fails(studied(repo, text.replace("exit $bad", "[ $((100 * bad / all)) -lt 20 ]")))[0] == "n"
    assert fails(studied(repo, text.replace("exit $bad", "[ $((100 * bad / all)) -lt 10 ]")))[0] == "y"


def test_paths_that_leave_a_loop_early_do_not_speak_for_all(repo):
    text = """
    bad=0 names=(arc box cone disc egg)
    for ((at = 0; at < 5; at++)); do
        build/render ${names[at]} > out 2> log
        grep -q ready log || { bad=$((bad + 1)); break; }
        cmp golden/${names[at]}.png out || bad=$((bad + 1))
    done
    [ $bad -lt 2 ]
    """

    assert studied(repo, text).fails_on.mismatch.value is not True
