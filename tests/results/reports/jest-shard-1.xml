<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="21" failures="0" errors="0" time="1.165">
  <testsuite name="parser" errors="0" failures="0" skipped="1" timestamp="2027-01-02T12:36:36" time="0.769" tests="18">
    <testcase classname="parser adds 1" name="parser adds 1" time="0.003">
    </testcase>
    <testcase classname="parser adds 2" name="parser adds 2" time="0.005">
    </testcase>
    <testcase classname="parser adds 3" name="parser adds 3" time="0">
    </testcase>
    <testcase classname="parser adds 4" name="parser adds 4" time="0.001">
    </testcase>
    <testcase classname="parser adds 5" name="parser adds 5" time="0">
    </testcase>
    <testcase classname="parser adds 6" name="parser adds 6" time="0.009">
    </testcase>
    <testcase classname="parser adds 7" name="parser adds 7" time="0.001">
    </testcase>
    <testcase classname="parser adds 8" name="parser adds 8" time="0">
    </testcase>
    <testcase classname="parser adds 9" name="parser adds 9" time="0.015">
    </testcase>
    <testcase classname="parser adds 10" name="parser adds 10" time="0.005">
    </testcase>
    <testcase classname="parser key a" name="parser key a" time="0">
    </testcase>
    <testcase classname="parser key b" name="parser key b" time="0.001">
    </testcase>
    <testcase classname="parser key c" name="parser key c" time="0.001">
    </testcase>
    <testcase classname="parser key d" name="parser key d" time="0">
    </testcase>
    <testcase classname="parser key e" name="parser key e" time="0">
    </testcase>
    <testcase classname="parser later" name="parser later" time="0">
      <skipped/>
    </testcase>
    <testcase classname="parser some day" name="parser some day" time="0">
    </testcase>
    <testcase classname="parser inner same" name="parser inner same" time="0.001">
    </testcase>
    <testcase classname="parser inner same" name="parser inner same" time="0">
    </testcase>
  </testsuite>
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2027-01-02T12:36:37" time="0.158" tests="3">
    <testcase classname=" one b" name=" one b" time="0.009">
    </testcase>
    <testcase classname=" two b" name=" two b" time="0.001">
    </testcase>
    <testcase classname=" three" name=" three" time="0.012">
    </testcase>
  </testsuite>
</testsuites>