libgild_a_SOURCES += \
	src/read/archive.c \
	src/read/archive.h \
	src/read/binary.c \
	src/read/binary.h \
	src/read/early_inputs.c \
	src/read/early_inputs.h \
	src/read/destinations.c \
	src/read/destinations.h \
	src/read/inputs.h \
	src/read/library.c \
	src/read/library.h \
	src/read/names.c \
	src/read/names.h \
	src/read/object.c \
	src/read/object.h \
	src/read/object_symbols.c \
	src/read/open.c \
	src/read/read.c \
	src/read/reopen.c \
	src/read/reopen.h \
	src/read/search.c \
	src/read/search.h \
	src/read/sequence.c \
	src/read/sequence.h \
	src/read/strength.h \
	src/read/temporary_files.c \
	src/read/temporary_files.h
