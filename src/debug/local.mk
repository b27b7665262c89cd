libgild_a_SOURCES += \
	src/debug/debug.c \
	src/debug/debug.h \
	src/debug/dwarf/abbreviations.c \
	src/debug/dwarf/abbreviations.h \
	src/debug/dwarf/constants.h \
	src/debug/dwarf/file.c \
	src/debug/dwarf/file.h \
	src/debug/dwarf/forms.c \
	src/debug/dwarf/forms.h \
	src/debug/dwarf/lines.c \
	src/debug/dwarf/lines.h \
	src/debug/dwarf/ranges.c \
	src/debug/dwarf/ranges.h \
	src/debug/dwarf/reader.c \
	src/debug/dwarf/reader.h \
	src/debug/dwarf/scopes.c \
	src/debug/dwarf/scopes.h \
	src/debug/dwarf/unit.c \
	src/debug/dwarf/unit.h \
	src/debug/dwarf/values.c \
	src/debug/dwarf/values.h \
	src/debug/source_lines.c \
	src/debug/source_lines.h
