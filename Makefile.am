AM_CPPFLAGS = -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I$(srcdir)/src -I$(srcdir) \
	$(COMPRESSION_CFLAGS) $(XXHASH_CFLAGS) $(LIBIBERTY_CFLAGS)
AM_CFLAGS = -std=gnu17 -Wall -Wextra -pthread

bin_PROGRAMS = gild
gild_SOURCES = src/main.c
gild_LDADD = libgild.a

noinst_LIBRARIES = libgild.a
libgild_a_SOURCES = src/invariants.c src/invariants.h src/link.c src/link.h

TESTS =
EXTRA_DIST = README.md docs .clang-format
EXTRA_DIST += testsuite/packaging debian/changelog debian/control debian/copyright debian/gild.docs debian/gild.postrm \
	debian/gild.preinst debian/rules debian/source
CLEANFILES = gild.1

include src/base/local.mk
include src/elf/local.mk
include src/options/local.mk
include src/script/local.mk
include src/read/local.mk
include src/sections/local.mk
include src/symbols/local.mk
include src/plugin/local.mk
include src/prune/local.mk
include src/layout/local.mk
include src/synthetic/local.mk
include src/relocate/local.mk
include src/output/local.mk
include src/debug/local.mk
include src/debug/compact/local.mk
include src/report/local.mk
include src/relink/local.mk
include src/relink/concurrent/local.mk
include src/relink/deferred/local.mk
include src/relink/incremental/local.mk
include src/run/local.mk
include src/dwp/local.mk
include targets/local.mk
include testsuite/made_up/local.mk
include testsuite/unit/local.mk
include testsuite/local.mk
include testsuite/projects/local.mk
include scripts/local.mk

# The manual's option list comes from the option table, by way of the linker itself.
nodist_man_MANS = gild.1
if CROSS_COMPILING
LIST_OPTIONS = echo 'Run \fBgild \-\-help\fR for the list.'
else
LIST_OPTIONS = ./gild$(EXEEXT) --help=man
endif
gild.1: docs/gild.1.in gild$(EXEEXT)
	$(AM_V_GEN)$(LIST_OPTIONS) >$@.options \
	  && sed -e 's/@VERSION[@]/$(VERSION)/' -e '/^@OPTIONS[@]$$/{r $@.options' -e 'd;}' $(srcdir)/docs/gild.1.in >$@ \
	  && rm $@.options

TRIPLETS = x86_64-linux-gnu i686-linux-gnu aarch64-linux-gnu riscv64-linux-gnu sparc64-linux-gnu \
	arm-linux-gnueabihf arm-none-eabi riscv64-unknown-elf

# The names in bindir, under which compilers and build systems look for a linker.
PROGRAM_ALIASES = ld.gild
if GOLD_NAMES
PROGRAM_ALIASES += ld.gold gold $(TRIPLETS:=-ld.gold)
endif

# The names in pkglibexecdir: for a compiler's -B option, and in run/ for gild --run.
DRIVER_ALIASES = ld ld.gold run/real-ld run/ld run/ld.bfd run/ld.gold run/ld.gild run/ld.lld run/ld.mold \
	$(TRIPLETS:%=run/%-ld) $(TRIPLETS:%=run/%-ld.bfd) $(TRIPLETS:%=run/%-ld.gold)

# This prints the shell's $name as --program-prefix and its like change it.
INSTALLED_NAME = echo "$$name" | sed '$(transform)'

all-local: libexec/made

libexec/made: Makefile
	$(AM_V_at)$(MKDIR_P) libexec/gild/run
	$(AM_V_at)for name in $(DRIVER_ALIASES); do $(LN_S) -fr gild$(EXEEXT) libexec/gild/$$name || exit; done
	$(AM_V_at)touch $@

clean-local:
	rm -rf libexec

install-exec-hook:
	$(MKDIR_P) '$(DESTDIR)$(pkglibexecdir)/run'
	name=gild; program='$(DESTDIR)$(bindir)'/$$($(INSTALLED_NAME))$(EXEEXT); \
	for name in $(PROGRAM_ALIASES); do \
	  $(LN_S) -f "$${program##*/}" '$(DESTDIR)$(bindir)'/"$$($(INSTALLED_NAME))" || exit; \
	done; \
	for name in $(DRIVER_ALIASES); do $(LN_S) -fr "$$program" '$(DESTDIR)$(pkglibexecdir)'/$$name || exit; done

uninstall-hook:
	for name in $(PROGRAM_ALIASES); do rm -f '$(DESTDIR)$(bindir)'/"$$($(INSTALLED_NAME))"; done
	for name in $(DRIVER_ALIASES); do rm -f '$(DESTDIR)$(pkglibexecdir)'/$$name; done
	-rmdir '$(DESTDIR)$(pkglibexecdir)/run' '$(DESTDIR)$(pkglibexecdir)'
