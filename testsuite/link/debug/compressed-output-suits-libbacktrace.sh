# libbacktrace, which gives sanitizer reports and std::stacktrace their lines, reads less than the formats allow.
gild_only
only_on x86_64

# In GCC 11 and older it fails on a stored block whose three header bits end on a byte boundary.
compile walk.c <<'END'
#include <stdio.h>
#include <zlib.h>
static unsigned char packed[1 << 20], plain[1 << 22];
int main(void)
{
    z_stream stream = { .next_in = packed, .next_out = plain, .avail_out = sizeof plain };
    stream.avail_in = fread(packed, 1, sizeof packed, stdin);
    inflateInit(&stream);
    int status;
    while ((status = inflate(&stream, Z_BLOCK)) == Z_OK) {
        int is_between_blocks = (stream.data_type & (128 | 64)) == 128;
        int unused_bits = stream.data_type & 63;
        if (is_between_blocks && unused_bits == 3 && stream.next_in[-1] >> 6 == 0)
            return 1;
    }
    return status == Z_STREAM_END ? 0 : 2;
}
END
$CC walk.o -lz -o walk
compressed_bytes() {
    $OBJCOPY --dump-section "$2=section.bin" "$1" copy.o
    tail -c +25 section.bin
}
for n in {1..40}; do
    printf '.section .debug_part%d\n.rept 30\n.ascii "%s"\n.endr\n' "$n" "$(seq -s, $((n + 4)))"
done | compile parts.s
$LD -shared parts.o --compress-debug-sections=zlib -o parts.so
for n in {1..40}; do
    compressed_bytes parts.so ".debug_part$n" >stream
    ./walk <stream
done

# In GCC 13 to 15 it reads one zstd frame, which must be a single segment. The threads do not show in it.
seq 1500000 >numbers
compile large.s <<<$'.section .debug_large\n.incbin "numbers"'
for threads in 1 3; do
    $LD -shared large.o --compress-debug-sections=zstd --threads=$threads -o large$threads.so
done
cmp large1.so large3.so
compressed_bytes large1.so .debug_large >frame.zst
expect_match '^# Zstandard Frames: 1$' zstd --list -v frame.zst
expect_that "$(od -An -j4 -N1 -tu1 frame.zst) & 0x20"
zstd --decompress --stdout frame.zst | cmp - numbers
