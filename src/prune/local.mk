libgild_a_SOURCES += \
	src/prune/gc.c \
	src/prune/gc.h \
	src/prune/icf.c \
	src/prune/icf.h \
	src/prune/liveness.h \
	src/prune/signature.c \
	src/prune/signature.h \
	src/prune/significance.c \
	src/prune/significance.h
