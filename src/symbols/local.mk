libgild_a_SOURCES += \
	src/symbols/bind.c \
	src/symbols/checks.c \
	src/symbols/checks.h \
	src/symbols/claims.c \
	src/symbols/claims.h \
	src/symbols/describe.c \
	src/symbols/exports.c \
	src/symbols/exports.h \
	src/symbols/internal.c \
	src/symbols/internal.h \
	src/symbols/late_members.c \
	src/symbols/late_members.h \
	src/symbols/missing_functions.c \
	src/symbols/missing_functions.h \
	src/symbols/program.h \
	src/symbols/provided.c \
	src/symbols/resolve.c \
	src/symbols/script_symbols.c \
	src/symbols/script_symbols.h \
	src/symbols/shares.h \
	src/symbols/split_stack.c \
	src/symbols/split_stack.h \
	src/symbols/symbol.h \
	src/symbols/twins.c \
	src/symbols/twins.h \
	src/symbols/versions.c \
	src/symbols/versions.h
