# The end-to-end tests of the placement loop look for it in the build tree.
noinst_PROGRAMS = testsuite/made_up/ld
testsuite_made_up_ld_SOURCES = src/main.c testsuite/made_up/target.c
testsuite_made_up_ld_LDADD = libgild.a
testsuite_made_up_ld_LDFLAGS = -Wl,--wrap=find_target,--wrap=target_of_file
