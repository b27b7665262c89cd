/* Gives each link a fresh process's memory: its variables, an empty arena, and no leftovers from malloc. */
#include "memory.h"

#include "base/arena.h"
#include "base/numbers.h"

#include <sanitizer/allocator_interface.h>
#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    ARENA_SIZE = 1024 * MIB, /* To ask for more, for a few kilobytes of input, is a finding. */
    KEPT_PAGES_SIZE = 8 * MIB,
    RED_ZONE = 64,
    MAX_BLOCKS = 4096,
};

extern char __start_gild_data[], __stop_gild_data[], __start_gild_bss[], __stop_gild_bss[];

static struct variables {
    char *start;
    char *end;
    char *saved;
} variables[] = { { __start_gild_data, __stop_gild_data, NULL },
                  { __start_gild_bss, __stop_gild_bss, NULL } };

static char *arena;
static size_t arena_used;
static bool tracking;
static void *blocks[MAX_BLOCKS];
static size_t block_count;

/* Takes the place of the linker's own, whose regions are too large to poison for each link. */
void *allocate(size_t size)
{
    if (!range_fits(arena_used + RED_ZONE, size, ARENA_SIZE - RED_ZONE)) {
        fprintf(stderr, "the link asks for %zu bytes on top of %zu\n", size, arena_used);
        abort();
    }
    char *start = arena + arena_used + RED_ZONE;
    size_t padded = align_up(size, 16);
    arena_used += RED_ZONE + padded;
    __asan_poison_memory_region(start - RED_ZONE, RED_ZONE);
    __asan_unpoison_memory_region(start, size);
    __asan_poison_memory_region(start + size, padded - size + RED_ZONE);
    return start;
}

static void empty_arena(void)
{
    size_t kept = MIN(arena_used, KEPT_PAGES_SIZE);
    __asan_unpoison_memory_region(arena, kept);
    memset(arena, 0, kept);
    __asan_poison_memory_region(arena, kept);
    if (arena_used > kept)
        madvise(arena + kept, arena_used - kept, MADV_DONTNEED);
    arena_used = 0;
}

static void note_malloc(const volatile void *block, size_t size)
{
    (void)size;
    if (tracking && block_count < MAX_BLOCKS)
        blocks[block_count++] = (void *)block;
}

static void note_free(const volatile void *block)
{
    for (size_t i = block_count; tracking && i-- > 0;) {
        if (blocks[i] == block) {
            blocks[i] = blocks[--block_count];
            return;
        }
    }
}

/* memcpy would object to the red zones between the variables. */
static void copy_unchecked(volatile char *to, const char *from, size_t size)
{
    for (size_t i = 0; i < size; i++)
        to[i] = from[i];
}

static void prepare_memory(void)
{
    arena =
        mmap(NULL, ARENA_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (arena == MAP_FAILED)
        abort();
    for (struct variables *part = variables; part < variables + ARRAY_LENGTH(variables); part++) {
        part->saved = malloc(part->end - part->start);
        copy_unchecked(part->saved, part->start, part->end - part->start);
    }
    __sanitizer_install_malloc_and_free_hooks(note_malloc, note_free);
}

void track_memory(void)
{
    if (!arena)
        prepare_memory();
    tracking = true;
}

void release_memory(void)
{
    tracking = false;
    while (block_count)
        free(blocks[--block_count]);
    for (struct variables *part = variables; part < variables + ARRAY_LENGTH(variables); part++)
        copy_unchecked(part->start, part->saved, part->end - part->start);
    empty_arena();
}
