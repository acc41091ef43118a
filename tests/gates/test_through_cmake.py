"""Whether a workflow reaches a script through CMake and ctest."""

import json

import pytest

from claimcheck.evidence.ci.paths import reach_test
from tests.gates.workflows import BLOCKS, NEVER, REPORTS, UNKNOWN, ask, running

CMAKE = {
    "CMakeLists.txt": """\
        project(demo NONE)
        include(CTest)
        option(GOLD "" OFF)
        if(GOLD AND NOT WIN32)
          add_test(NAME Gold COMMAND ${CMAKE_SOURCE_DIR}/check.sh)
          set_tests_properties(Gold PROPERTIES LABELS pixels WILL_FAIL "${INVERT}")
        endif()
        add_custom_target(all_tests COMMAND ${CMAKE_CTEST_COMMAND} -L pixels)
        if(WITH_EXTRAS)
          add_test(NAME Extra COMMAND ${CMAKE_SOURCE_DIR}/check.sh)
        endif()
        add_custom_target(gold COMMAND ${CMAKE_SOURCE_DIR}/check.sh)
        """.replace("option(", 'option(INVERT "" OFF)\n        option('),
    "CMakePresets.json": json.dumps(
        {
            "configurePresets": [
                {
                    "name": "base",
                    "binaryDir": "${sourceDir}/o/${presetName}",
                    "cacheVariables": {"GOLD": True},
                },
                {"name": "ci", "inherits": "base"},
            ],
            "testPresets": [
                {"name": "all", "configurePreset": "ci"},
                {"name": "few", "inherits": "all", "filter": {"exclude": {"label": "pix"}}},
            ],
        }
    ),
}


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("cmake -B b\nctest --test-dir b", NEVER),
        ("cmake -B b -DGOLD:BOOL=ON\nctest --test-dir b", BLOCKS),
        ("cmake -B b -DGOLD=ON\ncmake -B c\nctest --test-dir c", NEVER),
        ("cmake -B b -DGOLD=ON\ncmake --build b", NEVER),
        ("cmake -B b -DGOLD=ON\nctest --test-dir b -LE pixels", NEVER),
        ("cmake -B b -DGOLD=ON -DINVERT=ON\nctest --test-dir b", REPORTS),
        ("cmake -B b -DGOLD=ON\nctest --test-dir b | tee log", REPORTS),
        ("mkdir b; cd b; cmake -D GOLD=1 ..; make test", BLOCKS),
        ("cmake -B b ${{ vars.FLAGS }}\nctest --test-dir b", UNKNOWN),
        ("ctest --test-dir downloaded", UNKNOWN),
        ("cmake --preset ci\nctest --preset all", BLOCKS),
        ("cmake --preset ci\nctest --preset few", NEVER),
        ("cmake -B b\ncmake --build b --target gold", BLOCKS),
        ("cmake -B b -DGOLD=ON\ncmake --build b --target all_tests", BLOCKS),
        ("cmake -B b -DWITH_EXTRAS=ON\ncmake --build b --target all_tests", NEVER),
        ("cmake -B b -DWITH_EXTRAS=ON\nctest --test-dir b", BLOCKS),
    ],
)
def test_through_cmake(repo, command, expected):
    assert ask(repo, running(command), CMAKE) == expected


def test_a_test_without_guards_is_in_a_build_that_was_configured_out_of_sight(repo):
    files = {"CMakeLists.txt": "enable_testing()\nadd_test(Gold ${CMAKE_SOURCE_DIR}/check.sh)"}
    assert ask(repo, running("ctest --test-dir downloaded"), files) == BLOCKS
    assert ask(repo, running("cmake -B here\nctest --test-dir elsewhere"), files) == UNKNOWN


def test_a_ctest_by_name_or_label(repo):
    text = running("cmake -B b -DGOLD=ON\nctest --test-dir b -R Gol")
    assert ask(repo, text, CMAKE, reach_test, ("Gold",)) == BLOCKS
    assert ask(repo, text, CMAKE, reach_test, ("pixels",)) == BLOCKS
    assert ask(repo, text, CMAKE, reach_test, ("Silver",)) == NEVER
