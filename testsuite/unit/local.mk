check_PROGRAMS = testsuite/unit/run
TESTS += testsuite/unit/run
testsuite_unit_run_LDADD = libgild.a $(CRITERION_LIBS)
testsuite_unit_run_SOURCES = \
	testsuite/unit/base_tables.c \
	testsuite/unit/compaction_claims.c \
	testsuite/unit/elf_format.c \
	testsuite/unit/file_stamp.c \
	testsuite/unit/incremental_store.c \
	testsuite/unit/options.c \
	testsuite/unit/pattern_set.c \
	testsuite/unit/pieces.c \
	testsuite/unit/relocation_fields.c \
	testsuite/unit/relocation_rules.c \
	testsuite/unit/script_evaluate.c \
	testsuite/unit/script_parser.c \
	testsuite/unit/script_support.h \
	testsuite/unit/script_versions.c
