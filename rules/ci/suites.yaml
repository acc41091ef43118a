# Which files are tests, by language. Patterns are regular expressions.
#
#   endings      of the files
#   files        found in the path of a test file
#   programs     one of these words must occur in whatever runs such a file without naming it
#   folder       matches the paths, from where a runner starts, that it takes by default
#   test         found once for each test; `skipped` once for each that is skipped without a condition
#   all_skipped  found in a file that is skipped as a whole
#   integration  found in the path of an integration test; any other is a unit test
#   compiled     its runner builds what it tests

python:
  endings: py
  files: '(?:^|/)test[^/]*$|_test\.py$'
  programs: pytest unittest py.test nose2 nosetests hatch
  folder: 'tests?/'
  test: '^[ \t]*+(?:async )?def test'
  skipped: '^[ \t]*+@(?:pytest\.mark|unittest)\.skip\b(?=.*+\n[ \t]*+(?:async )?def test)'
  all_skipped: '^pytestmark = \[?pytest\.mark\.skip\b|^pytest\.skip\('
javascript:
  endings: js jsx mjs cjs ts tsx mts cts
  files: '[._](?:test|spec|cy)\.\w+$|(?:^|/)(?:__tests__|tests?)/'
  programs: jest vitest mocha playwright ava cypress react-scripts --test
  test: '^[ \t]*+x?(?:it|test)(?:\.(?:skip|only|each|concurrent|fixme))?[(`](?!\w|\(|\)|!)'
  skipped: '^[ \t]*+(?:x(?:it|test)|(?:it|test)\.(?:skip|fixme))\([''"`]'
  all_skipped: '\A(?![\s\S]*^(?:export |(?:test\.)?(?:describe|it|test)\())[\s\S]*?^(?:(?:test\.)?describe\.skip|xdescribe)\('
rust:
  endings: rs
  files: ''
  programs: cargo cross
  integration: 'tests/'
  compiled: true
  test: '^[ \t]*+#\[(?:\w++::)?test\b'
  skipped: '^[ \t]*+#\[ignore\b'
go:
  endings: go
  files: '_test\.go$'
  programs: go gotestsum ginkgo
  compiled: true
  test: '^func Test'
  skipped: '^func Test.*+\n\s*+t\.Skip(?:Now|f)?\('
dart:
  endings: dart
  files: '_test\.dart$'
  programs: flutter dart melos
  folder: 'test/'
  test: '^[ \t]*+(?:test|testWidgets|testGoldens|goldenTest)\('
  skipped: '\bskip: (?:true|[''"])'
  all_skipped: '^@Skip\('
jvm:
  endings: java kt groovy scala
  files: '/src/\w*[tT]est/|^src/\w*[tT]est/'
  programs: gradle gradlew mvn mvnw sbt
  integration: 'IT(?:Case)?\.\w+$'
  compiled: true
  folder: '(?:[\w.-]++/)?src/test/.*(?:Test|Tests|Spec)\.'
  test: '^[ \t]*+@(?:Parameterized)?Test\b'
  skipped: '^[ \t]++@(?:Disabled|Ignore)\b'
  all_skipped: '^@(?:Disabled|Ignore)\b'
ruby: {endings: rb, files: '_(?:spec|test)\.rb$', programs: rspec rake rails, folder: 'spec/|test/'}
php: {endings: php, files: 'Test\.php$', programs: phpunit pest paratest}
elixir: {endings: exs, files: '_test\.exs$', programs: mix, folder: 'test/'}
swift: {endings: swift, files: '(?:^|/)Tests/', programs: swift xcodebuild, folder: 'Tests/', compiled: true}
dotnet: {endings: cs fs, files: 'Tests?\.\w\w$', programs: dotnet, compiled: true}
bats: {endings: bats, files: '', programs: bats}
