libgild_a_SOURCES += \
	src/prune/fold.c \
	src/prune/fold.h \
	src/prune/gc.c \
	src/prune/liveness.h \
	src/prune/signature.c \
	src/prune/signature.h \
	src/prune/significance.c
