libgild_a_SOURCES += \
	src/prune/gc.c \
	src/prune/liveness.h
