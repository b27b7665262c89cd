libgild_a_SOURCES += \
	src/plugin/batches.c \
	src/plugin/batches.h \
	src/plugin/calls.c \
	src/plugin/calls.h \
	src/plugin/ir_object.c \
	src/plugin/ir_object.h \
	src/plugin/merged_module.c \
	src/plugin/merged_module.h \
	src/plugin/plugins.c \
	src/plugin/plugins.h \
	src/plugin/record.c \
	src/plugin/record.h \
	src/plugin/section_calls.c \
	src/plugin/section_calls.h \
	src/plugin/session.h \
	src/plugin/symbols.c \
	src/plugin/symbols.h
