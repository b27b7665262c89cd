libgild_a_SOURCES += \
	src/synthetic/copies.c \
	src/synthetic/dynamic.c \
	src/synthetic/dynamic.h \
	src/synthetic/dynamic_relocations.c \
	src/synthetic/dynamic_relocations.h \
	src/synthetic/dynamic_symbols.c \
	src/synthetic/dynamic_symbols.h \
	src/synthetic/hash_tables.c \
	src/synthetic/headers.c \
	src/synthetic/headers.h \
	src/synthetic/notes.c \
	src/synthetic/notes.h \
	src/synthetic/own_sections.c \
	src/synthetic/own_sections.h \
	src/synthetic/plt.c \
	src/synthetic/properties.c \
	src/synthetic/requests.h \
	src/synthetic/slots.c \
	src/synthetic/slots.h \
	src/synthetic/symbol_listing.c \
	src/synthetic/symbol_records.c \
	src/synthetic/symbol_records.h \
	src/synthetic/symbol_table.c \
	src/synthetic/symbol_table.h \
	src/synthetic/unwind.c \
	src/synthetic/unwind.h \
	src/synthetic/version_tables.c
