<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="3" failures="0" errors="0" time="1.01">
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2027-01-02T12:36:39" time="0.699" tests="3">
    <testcase classname=" one a" name=" one a" time="0.002">
    </testcase>
    <testcase classname=" two a" name=" two a" time="0.003">
    </testcase>
    <testcase classname=" three" name=" three" time="0">
    </testcase>
  </testsuite>
</testsuites>