libgild_a_SOURCES += \
	src/relink/deferred/cache.c \
	src/relink/deferred/cache.h \
	src/relink/deferred/freshness.c \
	src/relink/deferred/freshness.h \
	src/relink/deferred/link_deferred.c \
	src/relink/deferred/link_deferred.h \
	src/relink/deferred/record.c \
	src/relink/deferred/record.h \
	src/relink/deferred/replay.c \
	src/relink/deferred/replay.h \
	src/relink/deferred/stub.h \
	src/relink/deferred/write_stub.c \
	src/relink/deferred/write_stub.h

# The stub is a program of its own, whose bytes gild carries. Its only function with a name is main, so that
# no other breakpoint stops in it, and it takes no instrumentation from CFLAGS.
nodist_libgild_a_SOURCES += stub_image.c
EXTRA_DIST += src/relink/deferred/stub.c
CLEANFILES += stub_image.c stub_image.bin
STUB_FLAGS = -fno-lto -fno-sanitize=all -Wl,--wrap=main

stub_image.bin: src/relink/deferred/stub.c src/relink/deferred/stub.h
	$(AM_V_CCLD)$(COMPILE) $(LDFLAGS) $(STUB_FLAGS) $(srcdir)/src/relink/deferred/stub.c -o $@.new \
	  && $(STRIP) --strip-all --keep-symbol=main $@.new && mv $@.new $@

stub_image.c: stub_image.bin
	$(AM_V_GEN){ echo '#include "relink/deferred/stub.h"'; \
	  echo 'const unsigned char stub_image[] = {'; \
	  od -An -v -tu1 stub_image.bin | sed 's/[0-9][0-9]*/&,/g'; \
	  echo '};'; \
	  echo 'const size_t stub_image_size = sizeof stub_image;'; } >$@.new && mv $@.new $@
