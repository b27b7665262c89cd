libgild_a_SOURCES += \
	src/relocate/apply.c \
	src/relocate/apply.h \
	src/relocate/complaints.c \
	src/relocate/complaints.h \
	src/relocate/fields.h \
	src/relocate/fixups.c \
	src/relocate/fixups.h \
	src/relocate/groups.c \
	src/relocate/kept.c \
	src/relocate/kept.h \
	src/relocate/scan.c \
	src/relocate/scan.h \
	src/relocate/text_relocations.c \
	src/relocate/text_relocations.h
