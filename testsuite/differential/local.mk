TESTS += testsuite/differential/check

# The whole folder, so that a new module needs no line here.
EXTRA_DIST += testsuite/differential
