libgild_a_SOURCES += \
	src/explain/definitions.c \
	src/explain/definitions.h \
	src/explain/duplicates.c \
	src/explain/duplicates.h \
	src/explain/hints.c \
	src/explain/hints.h \
	src/explain/installed.c \
	src/explain/installed.h \
	src/explain/likeness.c \
	src/explain/likeness.h \
	src/explain/limits.h \
	src/explain/places.c \
	src/explain/places.h \
	src/explain/undefined.c \
	src/explain/undefined.h
