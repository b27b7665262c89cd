libgild_a_SOURCES += \
	src/report/cross_references.c \
	src/report/cross_references.h \
	src/report/dependencies.c \
	src/report/dependencies.h \
	src/report/import_library.c \
	src/report/import_library.h \
	src/report/input_tables.c \
	src/report/input_tables.h \
	src/report/map.c \
	src/report/map.h \
	src/report/map_lines.c \
	src/report/map_lines.h \
	src/report/printer.c \
	src/report/printer.h \
	src/report/reports.c \
	src/report/reports.h \
	src/report/reproducer.c \
	src/report/reproducer.h \
	src/report/section_symbols.c \
	src/report/section_symbols.h \
	src/report/size_map.c \
	src/report/size_map.h \
	src/report/sizes.c \
	src/report/sizes.h \
	src/report/startup.c \
	src/report/startup.h \
	src/report/statistics.c \
	src/report/statistics.h \
	src/report/symbol_order.c \
	src/report/symbol_order.h \
	src/report/tar.c \
	src/report/tar.h \
	src/report/why_live.c \
	src/report/why_live.h

# Each file of the page for --size-map becomes a string: size_map.css is size_map_css, and so on.
SIZE_MAP_PAGE = src/report/size_map.css src/report/size_map.html src/report/size_map.js src/report/size_map_names.js
EXTRA_DIST += $(SIZE_MAP_PAGE)
nodist_libgild_a_SOURCES = size_map_page.c
CLEANFILES += size_map_page.c
size_map_page.c: $(SIZE_MAP_PAGE)
	$(AM_V_GEN)for file in $(SIZE_MAP_PAGE); do \
	  echo "const char $$(basename $$file | tr . _)[] = {" \
	    && od -An -v -to1 $(srcdir)/$$file | sed "s/ \([0-7]*\)/'\\\\\1',/g" && echo '0 };' || exit; \
	done >$@.new && mv $@.new $@

include src/explain/local.mk
