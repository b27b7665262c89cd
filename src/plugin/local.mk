libgild_a_SOURCES += \
	src/plugin/calls.c \
	src/plugin/plugins.c \
	src/plugin/plugins.h \
	src/plugin/section_calls.c \
	src/plugin/session.h \
	src/plugin/symbols.c
