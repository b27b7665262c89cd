libgild_a_SOURCES += \
	src/sections/compact_relocations.c \
	src/sections/compact_relocations.h \
	src/sections/compressed.c \
	src/sections/compressed.h \
	src/sections/early_strings.c \
	src/sections/early_strings.h \
	src/sections/family.c \
	src/sections/family.h \
	src/sections/frames.c \
	src/sections/frames.h \
	src/sections/known_sections.c \
	src/sections/known_sections.h \
	src/sections/load.c \
	src/sections/load.h \
	src/sections/pieces.c \
	src/sections/pieces.h \
	src/sections/relocations.c \
	src/sections/relocations.h \
	src/sections/section.h \
	src/sections/section_names.c \
	src/sections/section_names.h \
	src/sections/shrunk.c \
	src/sections/shrunk.h \
	src/sections/stack_request.c \
	src/sections/stack_request.h \
	src/sections/string_pool.c \
	src/sections/string_pool.h
