"""Maven's profiles and plugins, and the plain statements of a Gradle script."""

import pytest

from claimcheck.evidence.ci.checks import reach_kind, reach_tool
from tests.gates.workflows import BLOCKS, NEVER, REPORTS, UNKNOWN, WORKFLOW, answer, running


def plugin(artifact="maven-checkstyle-plugin", phase="", settings=""):
    run = f"<executions><execution>{phase}<goals><goal>check</goal></goals></execution></executions>"
    used = f"<artifactId>{artifact}</artifactId><configuration>{settings}</configuration>{run}"
    return f"<build><plugins><plugin>{used}</plugin></plugins></build>"


def profiles(**bodies):
    each = (f"<profile><id>{name}</id>{body}</profile>" for name, body in bodies.items())
    return f"<profiles>{''.join(each)}</profiles>"


BY_DEFAULT = "<activation><activeByDefault>true</activeByDefault></activation>"
ON_JDK = "<activation><jdk>21</jdk></activation>"
SKIPPING = "<properties><skipTests>true</skipTests></properties>"


def of_maven(repo, command, body, question, about):
    pom = f'<project xmlns="http://maven.apache.org/POM/4.0.0">{body}</project>'
    return answer(repo, {WORKFLOW: running(command), "pom.xml": pom}, question, (about,))


@pytest.mark.parametrize(
    ("command", "body", "expected"),
    [
        ("mvn verify", plugin(), BLOCKS),
        ("mvn test", plugin(phase="<phase>validate</phase>"), BLOCKS),
        ("mvn test", plugin(), NEVER),
        ("mvn verify", plugin(settings="<failOnViolation>false</failOnViolation>"), REPORTS),
        ("mvn verify", profiles(style=plugin()), NEVER),
        ("mvn verify -Pstyle", profiles(style=plugin()), BLOCKS),
        ("mvn verify -P fast,style", profiles(style=plugin()), BLOCKS),
        ("mvn verify", profiles(style=BY_DEFAULT + plugin()), BLOCKS),
        ("mvn verify -Pfast", profiles(style=BY_DEFAULT + plugin(), fast=""), NEVER),
        ("mvn verify -P '!style'", profiles(style=BY_DEFAULT + plugin()), NEVER),
        ("mvn verify", profiles(style=ON_JDK + plugin()), UNKNOWN),
        ("mvn verify", "<parent><artifactId>base</artifactId></parent>", UNKNOWN),
        ("mvn verify", "<build>", UNKNOWN),
        ("mvn verify", "\0", UNKNOWN),
    ],
)
def test_a_maven_plugin(repo, command, body, expected):
    assert of_maven(repo, command, body, reach_tool, "checkstyle") == expected


@pytest.mark.parametrize(
    ("command", "body", "expected"),
    [
        ("mvn verify", profiles(fast=SKIPPING), BLOCKS),
        ("mvn verify -Pfast", profiles(fast=SKIPPING), NEVER),
        ("mvn verify -DskipTests=false", SKIPPING, BLOCKS),
        (
            "mvn test",
            plugin("maven-surefire-plugin", settings="<testFailureIgnore>true</testFailureIgnore>"),
            REPORTS,
        ),
    ],
)
def test_mavens_tests(repo, command, body, expected):
    assert of_maven(repo, command, body, reach_kind, "tests") == expected


@pytest.mark.parametrize(
    ("command", "script", "kind", "expected"),
    [
        ("gradle check", 'plugins {\n  id("checkstyle")\n}\n', "lint", BLOCKS),
        ("gradle build", "apply plugin: 'pmd'\n", "lint", BLOCKS),
        ("gradle pmdMain", "plugins { id 'pmd' }\npmd {\n  ignoreFailures = true\n}\n", "lint", (True, None)),
        ("gradle check", 'plugins {\n  id("com.diffplug.spotless") apply false\n}\n', "format", UNKNOWN),
        ("gradle check -x spotlessCheck", "plugins { id 'com.diffplug.spotless' }\n", "format", UNKNOWN),
        ("gradle ci", 'tasks.register("ci") {\n  dependsOn("javadoc")\n}\n', "docs", BLOCKS),
        ("gradle check", "check.dependsOn javadoc\n", "docs", BLOCKS),
        ("gradle check", "// check.dependsOn javadoc\n", "docs", UNKNOWN),
        ("gradle test", "tasks.withType<Test> {\n  ignoreFailures = true\n}\n", "tests", REPORTS),
        ("gradle test", "test {\n  useJUnit()\n}\npmd {\n  ignoreFailures = true\n}\n", "tests", BLOCKS),
    ],
)
def test_gradle(repo, command, script, kind, expected):
    assert answer(repo, {WORKFLOW: running(command), "build.gradle": script}, about=(kind,)) == expected
