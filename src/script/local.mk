libgild_a_SOURCES += \
	src/script/evaluate.c \
	src/script/evaluate.h \
	src/script/expression.h \
	src/script/lexer.c \
	src/script/lexer.h \
	src/script/location.c \
	src/script/location.h \
	src/script/overlay.c \
	src/script/overlay.h \
	src/script/parse_assignment.c \
	src/script/parse_commands.c \
	src/script/parse_contents.c \
	src/script/parse_expression.c \
	src/script/parse_include.c \
	src/script/parse_memory.c \
	src/script/parse_sections.c \
	src/script/parse_segments.c \
	src/script/parse_versions.c \
	src/script/parser.h \
	src/script/script.h \
	src/script/statement.h \
	src/script/symbol_list.c \
	src/script/symbol_list.h \
	src/script/version_script.c \
	src/script/version_script.h \
	src/script/visit_symbols.c
