libgild_a_SOURCES += \
	src/layout/addresses.c \
	src/layout/addresses.h \
	src/layout/anchors.c \
	src/layout/anchors.h \
	src/layout/arrange.c \
	src/layout/assign.c \
	src/layout/generator.h \
	src/layout/layout.h \
	src/layout/members.c \
	src/layout/members.h \
	src/layout/merge.c \
	src/layout/merge.h \
	src/layout/place.c \
	src/layout/segments.c \
	src/layout/segments.h
