libgild_a_SOURCES += \
	src/options/debug_options.c \
	src/options/debug_options.h \
	src/options/dynamic_options.c \
	src/options/environment.c \
	src/options/environment.h \
	src/options/export_options.c \
	src/options/general_options.c \
	src/options/help.c \
	src/options/help.h \
	src/options/ignored_options.c \
	src/options/incremental_options.c \
	src/options/incremental_options.h \
	src/options/input_options.c \
	src/options/input_options.h \
	src/options/layout_options.c \
	src/options/options.h \
	src/options/output_options.c \
	src/options/parse.c \
	src/options/parse.h \
	src/options/placement_options.h \
	src/options/report_options.c \
	src/options/report_options.h \
	src/options/response_file.c \
	src/options/response_file.h \
	src/options/symbol_options.c \
	src/options/symbol_options.h \
	src/options/table.h
