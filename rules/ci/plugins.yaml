# The checks that plugins add to a Maven or a Gradle build.
#
#   maven    the artifact; its key is the prefix of its goals
#   phases   to which Maven binds each goal, unless the execution names another
#   gradle   the plugin's id, and the `task` that it makes `check` depend on
#   lenient  settings with which it passes whatever it finds

surefire: {maven: maven-surefire-plugin, task: test, lenient: testFailureIgnore=true maven.test.failure.ignore=true ignoreFailures=true}
failsafe: {maven: maven-failsafe-plugin, phases: {integration-test: integration-test}, lenient: testFailureIgnore=true}
checkstyle:
  maven: maven-checkstyle-plugin
  phases: {check: verify}
  gradle: checkstyle
  task: checkstyleMain
  lenient: failOnViolation=false ignoreFailures=true
pmd:
  maven: maven-pmd-plugin
  phases: {check: verify, cpd-check: verify}
  gradle: pmd
  task: pmdMain
  lenient: failOnViolation=false ignoreFailures=true
spotbugs:
  maven: spotbugs-maven-plugin
  phases: {check: verify}
  gradle: com.github.spotbugs
  task: spotbugsMain
  lenient: failOnError=false ignoreFailures=true
spotless: {maven: spotless-maven-plugin, phases: {check: verify}, gradle: com.diffplug.spotless, task: spotlessCheck}
jacoco: {maven: jacoco-maven-plugin, phases: {check: verify, report: verify}, lenient: haltOnFailure=false}
detekt: {gradle: io.gitlab.arturbosch.detekt, task: detekt, lenient: ignoreFailures=true}
ktlint: {gradle: org.jlleitschuh.gradle.ktlint, task: ktlintCheck, lenient: ignoreFailures=true}
kover: {gradle: org.jetbrains.kotlinx.kover, task: koverVerify}
