libgild_a_SOURCES += \
	src/prune/landing_pads.c \
	src/prune/landing_pads.h \
	src/prune/zeros.c \
	src/prune/zeros.h \
	src/prune/gc.c \
	src/prune/gc.h \
	src/prune/icf.c \
	src/prune/icf.h \
	src/prune/liveness.h \
	src/prune/signature.c \
	src/prune/signature.h \
	src/prune/significance.c \
	src/prune/significance.h
