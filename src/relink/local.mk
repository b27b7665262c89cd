libgild_a_SOURCES += \
	src/relink/incremental/update/ranges.c \
	src/relink/incremental/update/ranges.h \
	src/relink/incremental/update/relocation_table.c \
	src/relink/incremental/update/relocation_table.h \
	src/relink/incremental/update/unwind_index.c \
	src/relink/incremental/update/unwind_index.h \
	src/relink/watch.c \
	src/relink/watch.h
