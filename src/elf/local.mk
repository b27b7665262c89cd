libgild_a_SOURCES += \
	src/elf/bytes.h \
	src/elf/constants.h \
	src/elf/cursor.h \
	src/elf/file.c \
	src/elf/file.h \
	src/elf/format.c \
	src/elf/format.h
