#include "output/write.h"

#include "base/clock.h"
#include "output/build_id.h"
#include "output/debug_file.h"
#include "output/render.h"
#include "synthetic/notes.h"

#include <pthread.h>

enum {
    MAX_WAITING_BLOCKS = 4,
    /* Several times what another thread usually takes to empty its outbox. */
    PATIENCE = 500 * MICROSECOND,
};

/* One thread's blocks that are rendered but not yet written. */
struct outbox {
    size_t count;
    const struct block *blocks[MAX_WAITING_BLOCKS];
    struct scratch buffers[MAX_WAITING_BLOCKS];
    char separation[CACHE_LINE];
};

struct file_writer {
    const struct relocator *relocator;
    const struct layout *layout;
    struct block_plan plan;
    struct output_file *file;
    struct block_digest *digests; /* By block; NULL if the build id needs none. */
    struct outbox *outboxes;
    /* The kernel lets one thread at a time write to a file. Rather than wait there, the others render more.
     */
    pthread_mutex_t turn;
    atomic_size_t prepared_count; /* Of the blocks at the end. */
};

static void empty_outbox(const struct file_writer *writer, struct outbox *outbox)
{
    for (size_t i = 0; i < outbox->count; i++)
        output_file_write(writer->file, outbox->blocks[i]->file_offset, outbox->buffers[i].bytes,
                          outbox->blocks[i]->size);
    outbox->count = 0;
}

static bool gets_turn_soon(struct file_writer *writer)
{
    int64_t deadline = read_clock(CLOCK_REALTIME) + PATIENCE;
    return pthread_mutex_timedlock(&writer->turn, &(struct timespec){ deadline / SECOND, deadline % SECOND })
           == 0;
}

/* Works from the end of the file, to stay out of the writers' way. False once that is of no more use. */
static bool prepare_later_blocks(struct file_writer *writer, size_t current)
{
    const size_t step = HUGE_PAGE / BLOCK_SIZE;
    size_t from_end = atomic_fetch_add(&writer->prepared_count, step) + step;
    if (current + step + from_end >= writer->plan.blocks.count)
        return false;
    const struct block *block = &writer->plan.blocks.items[writer->plan.blocks.count - from_end];
    return output_file_prepare(writer->file, block->file_offset);
}

/* When writes set the pace, most of their time goes on finding memory, and any thread can do that. */
static void wait_for_turn(struct file_writer *writer, size_t current)
{
    if (gets_turn_soon(writer))
        return;
    while (prepare_later_blocks(writer, current)) {
        if (pthread_mutex_trylock(&writer->turn) == 0)
            return;
    }
    pthread_mutex_lock(&writer->turn);
}

static void write_block(void *context, size_t index)
{
    struct file_writer *writer = context;
    struct outbox *outbox = &writer->outboxes[thread_number()];
    const struct block *block = outbox->blocks[outbox->count] = &writer->plan.blocks.items[index];
    uint8_t *bytes = scratch_reserve(&outbox->buffers[outbox->count++], block->size);
    render_block(writer->relocator, &writer->plan, block, bytes);
    if (writer->digests)
        digest_block(writer->layout->program->options->build_id, block->file_offset, bytes, block->size,
                     &writer->digests[index]);
    if (outbox->count == MAX_WAITING_BLOCKS)
        wait_for_turn(writer, index);
    else if (pthread_mutex_trylock(&writer->turn) != 0)
        return;
    empty_outbox(writer, outbox);
    pthread_mutex_unlock(&writer->turn);
}

static void write_file(struct file_writer *writer, const struct relocator *relocator,
                       const struct headers *headers, const char *path, bool executable)
{
    const struct layout *layout = headers->layout;
    *writer = (struct file_writer){
        .relocator = relocator,
        .layout = layout,
        .file = output_file_create(path, layout->file_size, executable),
        .outboxes = NEW_ARRAY(struct outbox, scheduler_thread_count()),
        .turn = PTHREAD_MUTEX_INITIALIZER,
    };
    plan_file_blocks(&writer->plan, headers);
    if (build_id_is_digest(layout->program->options->build_id) && own_size(layout, OWN_BUILD_ID))
        writer->digests = NEW_ARRAY(struct block_digest, writer->plan.blocks.count);
    parallel_for(writer->plan.blocks.count, write_block, writer);
    for (unsigned thread = 0; thread < scheduler_thread_count(); thread++)
        empty_outbox(writer, &writer->outboxes[thread]);
}

static void write_build_id(const struct file_writer *writers, size_t count)
{
    const struct layout *layout = writers->layout;
    const struct options *options = layout->program->options;
    VECTOR(struct block_digest) digests = { 0 };
    for (const struct file_writer *writer = writers; writer < writers + count; writer++) {
        for (size_t i = 0; i < writer->plan.blocks.count; i++)
            PUSH(&digests, writer->digests[i]);
    }
    uint8_t id[sizeof digests.items->bytes];
    combine_digests(options->build_id, digests.items, digests.count, id);

    const struct output_section *holder = output_of(layout, own_id(OWN_BUILD_ID));
    uint64_t offset = own_address(layout, OWN_BUILD_ID) - holder->address + BUILD_ID_OFFSET;
    for (const struct file_writer *writer = writers; writer < writers + count; writer++) {
        FOR_EACH(output, &writer->layout->outputs) {
            if ((*output)->members == holder->members && (*output)->member_count
                && is_stored(writer->layout, *output))
                output_file_write(writer->file, (*output)->file_offset + offset, id, build_id_size(options));
        }
    }
}

struct file_key write_output(const struct relocator *relocator, const struct headers *headers)
{
    const struct program *program = headers->layout->program;
    bool is_split = program->options->debug_file;
    struct split_output split;
    struct file_writer writers[2];
    size_t count = 0;
    if (is_split) {
        split_off_debug_file(&split, headers);
        write_file(&writers[count++], relocator, &split.debug, split.debug_path, false);
    }
    write_file(&writers[count++], relocator, is_split ? &split.program : headers,
               output_path(program->inputs), program->options->kind != OUTPUT_RELOCATABLE);
    if (writers->digests)
        write_build_id(writers, count);
    if (is_split)
        link_to_debug_file(&split, writers[1].file, writers[0].file);
    stop_if_inputs_changed();
    struct file_key written = { 0 };
    for (size_t i = 0; i < count; i++) {
        if (errors_reported())
            output_file_discard(writers[i].file);
        else
            written = output_file_commit(writers[i].file);
    }
    return written;
}
