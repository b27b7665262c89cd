libgild_a_SOURCES += \
	src/relink/watch.c \
	src/relink/watch.h
