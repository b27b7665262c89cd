libgild_a_SOURCES += \
	src/dwp/command.c \
	src/dwp/command.h \
	src/dwp/inputs.c \
	src/dwp/inputs.h \
	src/dwp/skeletons.c \
	src/dwp/skeletons.h \
	src/dwp/strings.c \
	src/dwp/strings.h \
	src/dwp/units.c \
	src/dwp/units.h \
	src/dwp/write.c \
	src/dwp/write.h

bin_PROGRAMS += gild-dwp
gild_dwp_SOURCES = src/dwp/main.c
gild_dwp_LDADD = libgild.a
dist_man_MANS = docs/gild-dwp.1

# The names in bindir, and of the manual page, under which gold's package has it.
DWP_ALIASES =
DWP_MANUAL_ALIASES =
if GOLD_NAMES
DWP_ALIASES += dwp $(TRIPLETS:=-dwp)
DWP_MANUAL_ALIASES += dwp
endif

# The build tree has it under its usual name too.
noinst_SCRIPTS = dwp
CLEANFILES += dwp
dwp: gild-dwp$(EXEEXT)
	$(AM_V_at)$(LN_S) -f gild-dwp$(EXEEXT) $@

install-exec-local:
	$(MKDIR_P) '$(DESTDIR)$(bindir)'
	name=gild-dwp; program=$$($(INSTALLED_NAME))$(EXEEXT); \
	for name in $(DWP_ALIASES); do $(LN_S) -f "$$program" '$(DESTDIR)$(bindir)'/"$$($(INSTALLED_NAME))" || exit; done

install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(mandir)/man1'
	name=gild-dwp; page=$$($(INSTALLED_NAME)).1; \
	for name in $(DWP_MANUAL_ALIASES); do \
	  $(LN_S) -f "$$page" '$(DESTDIR)$(mandir)/man1'/"$$($(INSTALLED_NAME))".1 || exit; \
	done

uninstall-local:
	for name in $(DWP_ALIASES); do rm -f '$(DESTDIR)$(bindir)'/"$$($(INSTALLED_NAME))"; done
	for name in $(DWP_MANUAL_ALIASES); do rm -f '$(DESTDIR)$(mandir)/man1'/"$$($(INSTALLED_NAME))".1; done
