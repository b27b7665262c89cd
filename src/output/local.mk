libgild_a_SOURCES += \
	src/output/blocks.c \
	src/output/blocks.h \
	src/output/build_id.c \
	src/output/build_id.h \
	src/output/compaction.c \
	src/output/compaction.h \
	src/output/compress.c \
	src/output/compress.h \
	src/output/debug_file.c \
	src/output/debug_file.h \
	src/output/render.c \
	src/output/render.h \
	src/output/shards.h \
	src/output/slices.c \
	src/output/slices.h \
	src/output/stubs.c \
	src/output/stubs.h \
	src/output/wide_hash.c \
	src/output/wide_hash.h \
	src/output/write.c \
	src/output/write.h \
	src/output/zlib_stream.c \
	src/output/zlib_stream.h \
	src/output/zstd_frame.c \
	src/output/zstd_frame.h
