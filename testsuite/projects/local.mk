# The whole folder, so that a new project needs no line here.
EXTRA_DIST += testsuite/projects
