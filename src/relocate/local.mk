libgild_a_SOURCES += \
	src/relocate/actions.c \
	src/relocate/actions.h \
	src/relocate/apply.c \
	src/relocate/apply.h \
	src/relocate/complaints.c \
	src/relocate/complaints.h \
	src/relocate/cursor.c \
	src/relocate/cursor.h \
	src/relocate/evaluate.c \
	src/relocate/evaluate.h \
	src/relocate/groups.c \
	src/relocate/groups.h \
	src/relocate/kept.c \
	src/relocate/kept.h \
	src/relocate/overreach.c \
	src/relocate/overreach.h \
	src/relocate/relax.c \
	src/relocate/relax.h \
	src/relocate/scan.c \
	src/relocate/scan.h \
	src/relocate/text_relocations.c \
	src/relocate/text_relocations.h
