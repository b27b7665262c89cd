libgild_a_SOURCES += \
	src/debug/debug.c \
	src/debug/debug.h
