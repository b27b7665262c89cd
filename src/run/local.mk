libgild_a_SOURCES += \
	src/run/run_build.c \
	src/run/run_build.h

# The way from the installed program to its links is relative, so that an installed tree can be moved.
nodist_libgild_a_SOURCES += run_folder.c
CLEANFILES += run_folder.c

run_folder.c: Makefile
	$(AM_V_GEN)folder=$$(realpath -m --relative-to='$(bindir)' '$(pkglibexecdir)/run') \
	  && printf '#include "run/run_build.h"\nconst char installed_run_folder[] = "%s";\n' "$$folder" >$@
