# These stand outside the folders below, so that their logs do not get into the distribution.
suite_runners = testsuite/check-link testsuite/check-options testsuite/check-stress testsuite/check-differential \
	testsuite/check-edits
suite_runners += testsuite/check-combinations testsuite/check-updates testsuite/check-edit-options
suite_runners += testsuite/check-compaction
suite_runners += testsuite/check-peer-options
TESTS += $(suite_runners)

# Whole folders, so that a new test needs no line here.
EXTRA_DIST += $(suite_runners) testsuite/link testsuite/stress testsuite/differential
EXTRA_DIST += testsuite/compaction testsuite/fuzz testsuite/sanitized
