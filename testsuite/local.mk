TESTS += testsuite/check-link testsuite/check-options testsuite/check-stress

# Whole folders, so that a new test needs no line here.
EXTRA_DIST += testsuite/check-link testsuite/check-options testsuite/check-stress testsuite/link testsuite/stress
