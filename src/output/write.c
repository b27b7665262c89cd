/* Threads render blocks in parallel, but Linux lets only one thread at a time write to a file. So that the
 * others do not sleep in the kernel, a thread writes only while it holds the lock `turn`. After rendering a
 * block into its outbox, a thread does the first of these that applies:
 *
 *     the turn is free          it writes all the blocks in its outbox
 *     the outbox has room       it goes on to render another block
 *     the turn comes soon       it waits, and then writes
 *     otherwise                 it has the kernel allocate the file's last pages until the turn is free
 *
 * For example, while thread 1 writes block 0, thread 2 renders blocks 1 and 2. When it finds the turn free
 * after block 2, it writes both, and thread 1 renders block 3 meanwhile. Each block has a fixed offset, so
 * the order of the writes does not matter.
 *
 * One stream of writes cannot keep up with many threads. Those render straight into a mapping of the file,
 * a huge page each, if the file system suits that. */
#include "output/write.h"

#include "base/clock.h"
#include "base/search.h"
#include "output/build_id.h"
#include "output/debug_file.h"
#include "output/render.h"
#include "sections/relocations.h"
#include "synthetic/notes.h"

#include <pthread.h>

enum {
    MAX_WAITING_BLOCKS = 4,
    SMALLEST_OUTBOX = (MAX_WAITING_BLOCKS + 1) * BLOCK_SIZE,
    LARGEST_USUAL_BLOCK = BLOCK_SIZE + LARGEST_UNSLICED_SECTION,
    /* How long to wait for the turn: several times what a thread usually takes to empty its outbox. */
    PATIENCE = 500 * MICROSECOND,
    DISK_BLOCK = 4 * KIB,
    SMALL_FILE = 8 * MIB,
    /* Writes set the pace from about five threads on, but a mapping costs more if huge pages are scarce. */
    MOST_THREADS_FOR_WRITES = 8,
};

/* One thread's blocks that are rendered but not yet written. */
struct outbox {
    size_t count;
    const struct block *blocks[MAX_WAITING_BLOCKS];
    const uint8_t *bytes[MAX_WAITING_BLOCKS];
    struct scratch buffer; /* The blocks share it, because their sizes vary widely. */
    size_t used;
    char separation[CACHE_LINE];
};

struct file_writer {
    const struct relocator *relocator;
    const struct layout *layout;
    const struct write_observer *observer;
    bool has_slack;
    struct block_plan plan;
    struct output_file *file;
    uint8_t *mapping;             /* Of the whole file, or NULL. */
    struct block_digest *digests; /* By block; NULL if the build id needs none. */
    struct outbox *outboxes;
    size_t outbox_size;
    /* Held by the thread that is writing. */
    pthread_mutex_t turn;
    atomic_size_t prepared_count; /* How many blocks at the end of the file have had their pages allocated. */
};

/* Leaves out the disk blocks that would hold only zeros. */
static void write_sparsely(const struct output_file *file, uint64_t offset, const uint8_t *bytes, size_t size)
{
    static const uint8_t zeros[DISK_BLOCK];
    size_t start = 0;
    for (size_t next = -offset % DISK_BLOCK; next + DISK_BLOCK <= size; next += DISK_BLOCK) {
        if (memcmp(bytes + next, zeros, DISK_BLOCK) != 0)
            continue;
        if (next > start)
            output_file_write(file, offset + start, bytes + start, next - start);
        start = next + DISK_BLOCK;
    }
    output_file_write(file, offset + start, bytes + start, size - start);
}

static void empty_outbox(const struct file_writer *writer, struct outbox *outbox)
{
    for (size_t i = 0; i < outbox->count; i++) {
        const struct block *block = outbox->blocks[i];
        if (writer->has_slack)
            write_sparsely(writer->file, block->file_offset, outbox->bytes[i], block->size);
        else
            output_file_write(writer->file, block->file_offset, outbox->bytes[i], block->size);
    }
    outbox->count = outbox->used = 0;
}

static bool gets_turn_soon(struct file_writer *writer)
{
    int64_t deadline = read_clock(CLOCK_REALTIME) + PATIENCE;
    return pthread_mutex_timedlock(&writer->turn, &(struct timespec){ deadline / SECOND, deadline % SECOND })
           == 0;
}

/* Has the kernel allocate one more huge page of the file. It works backwards from the end, to stay out of the
 * writers' way. Returns false once it meets the current block, or if the file system gains nothing. */
static bool prepare_later_blocks(struct file_writer *writer, size_t current)
{
    const size_t step = HUGE_PAGE / BLOCK_SIZE;
    size_t from_end = atomic_fetch_add(&writer->prepared_count, step) + step;
    if (current + step + from_end >= writer->plan.blocks.count)
        return false;
    const struct block *block = &writer->plan.blocks.items[writer->plan.blocks.count - from_end];
    return output_file_prepare(writer->file, block->file_offset);
}

/* When writing is the bottleneck, most of a write's time goes on allocating pages. A thread that has to wait
 * does that in advance, which shortens the writes to come. */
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

static void hash_block(const struct file_writer *writer, size_t index, const uint8_t *bytes)
{
    const struct block *block = &writer->plan.blocks.items[index];
    enum build_id_style style = writer->layout->program->options->build_id;
    uint8_t summary[SUMMARY_SIZE];
    if (writer->observer)
        writer->observer->see(writer->observer->context, block->file_offset, bytes, block->size, summary);
    if (writer->digests && writer->observer && style == BUILD_ID_FAST)
        digest_block(style, block->file_offset, summary, sizeof summary, &writer->digests[index]);
    else if (writer->digests)
        digest_block(style, block->file_offset, bytes, block->size, &writer->digests[index]);
}

/* An empty outbox grows to take any block. */
static bool has_room(const struct outbox *outbox, const struct block *block)
{
    return outbox->count == 0
           || (outbox->count < MAX_WAITING_BLOCKS && outbox->used + block->size <= outbox->buffer.capacity);
}

static uint8_t *add_to_outbox(const struct file_writer *writer, struct outbox *outbox,
                              const struct block *block)
{
    if (!outbox->buffer.bytes)
        scratch_reserve(&outbox->buffer, writer->outbox_size);
    uint8_t *bytes = (uint8_t *)scratch_reserve(&outbox->buffer, outbox->used + block->size) + outbox->used;
    outbox->blocks[outbox->count] = block;
    outbox->bytes[outbox->count++] = bytes;
    outbox->used += align_up(block->size, CACHE_LINE);
    return bytes;
}

static void write_block(void *context, size_t index)
{
    struct file_writer *writer = context;
    struct outbox *outbox = &writer->outboxes[thread_number()];
    const struct block *block = &writer->plan.blocks.items[index];
    if (!has_room(outbox, block)) {
        wait_for_turn(writer, index);
        empty_outbox(writer, outbox);
        pthread_mutex_unlock(&writer->turn);
    }
    uint8_t *bytes = add_to_outbox(writer, outbox, block);
    render_block(writer->relocator, block, bytes);
    hash_block(writer, index, bytes);
    if (pthread_mutex_trylock(&writer->turn) == 0) {
        empty_outbox(writer, outbox);
        pthread_mutex_unlock(&writer->turn);
    }
}

static size_t first_block_from(const struct block_plan *plan, uint64_t file_offset)
{
    return FIRST_NOT_BEFORE(i, 0, plan->blocks.count, plan->blocks.items[i].file_offset < file_offset);
}

struct mapped_blocks {
    const struct file_writer *writer;
    size_t first;
};

static void render_in_place(void *context, size_t number)
{
    const struct mapped_blocks *mapped = context;
    const struct file_writer *writer = mapped->writer;
    const struct block *block = &writer->plan.blocks.items[mapped->first + number];
    render_block(writer->relocator, block, writer->mapping + block->file_offset);
    hash_block(writer, mapped->first + number, writer->mapping + block->file_offset);
}

/* Takes the blocks that start in one huge page of the file. Once the page is there, idle threads may help,
 * because some pages take ten times as long as others. */
static void write_huge_page(void *context, size_t page)
{
    struct file_writer *writer = context;
    const struct block *blocks = writer->plan.blocks.items;
    uint64_t start = (uint64_t)page * HUGE_PAGE;
    size_t first = first_block_from(&writer->plan, start);
    size_t end = first_block_from(&writer->plan, start + HUGE_PAGE);
    if (first == end)
        return;
    uint64_t size = blocks[end - 1].file_offset + blocks[end - 1].size - start;
    if (!load_output_pages(writer->mapping + start, size)) {
        for (size_t index = first; index < end; index++)
            write_block(writer, index);
        return;
    }
    parallel_for(end - first, render_in_place, &(struct mapped_blocks){ writer, first });
    /* The last block may reach into a page that another thread is using. */
    unload_output_pages(writer->mapping + start, size - size % HUGE_PAGE);
}

/* An outbox that has to grow leaves its old buffer unused, so it starts large enough for most links. */
static size_t choose_outbox_size(const struct file_writer *writer)
{
    uint64_t size = MIN(writer->layout->file_size, SMALLEST_OUTBOX);
    FOR_EACH(block, &writer->plan.blocks) {
        if (block->size <= LARGEST_USUAL_BLOCK)
            size = MAX(size, block->size);
    }
    return size;
}

static void write_blocks(struct file_writer *writer)
{
    writer->outbox_size = choose_outbox_size(writer);
    uint64_t size = writer->layout->file_size;
    bool has_holes = writer->has_slack || writer->layout->raw_image;
    if (scheduler_thread_count() > MOST_THREADS_FOR_WRITES && size >= SMALL_FILE && !has_holes)
        writer->mapping = output_file_map(writer->file, size);
    if (writer->mapping) {
        parallel_for(divide_rounding_up(size, HUGE_PAGE), write_huge_page, writer);
        output_file_unmap(writer->mapping, size);
    } else {
        parallel_for(writer->plan.blocks.count, write_block, writer);
    }
    for (unsigned thread = 0; thread < scheduler_thread_count(); thread++)
        empty_outbox(writer, &writer->outboxes[thread]);
}

/* This is quickest before anything is written. Each call takes a while, so a small file gives back all its
 * space at once. */
static void make_holes_of_slack(struct file_writer *writer)
{
    const struct layout *layout = writer->layout;
    FOR_EACH(place, &layout->outputs) {
        const struct output_section *output = *place;
        writer->has_slack |= output->slack > 0;
        if (layout->file_size >= SMALL_FILE && output->slack >= BLOCK_SIZE / 4 && !slack_inside(output))
            output_file_release(writer->file, output->file_offset + output->size, output->slack);
    }
    if (writer->has_slack && layout->file_size < SMALL_FILE)
        output_file_release(writer->file, 0, layout->file_size);
}

static void write_file(struct file_writer *writer, const struct relocator *relocator,
                       const struct write_observer *observer, const struct headers *headers, const char *path,
                       bool executable)
{
    const struct layout *layout = headers->layout;
    *writer = (struct file_writer){
        .relocator = relocator,
        .layout = layout,
        .observer = observer,
        .file = output_file_create(path, layout->raw_image ? 0 : layout->file_size, executable),
        .outboxes = NEW_ARRAY(struct outbox, scheduler_thread_count()),
        .turn = PTHREAD_MUTEX_INITIALIZER,
    };
    /* A raw image reserves no space, so that its gaps stay holes. Its last byte sets its size. */
    if (layout->raw_image && layout->file_size)
        output_file_write(writer->file, layout->file_size - 1, "", 1);
    make_holes_of_slack(writer);
    plan_file_blocks(&writer->plan, headers);
    if (build_id_is_digest(layout->program->options->build_id) && synthetic_size(layout, SYNTHETIC_BUILD_ID))
        writer->digests = NEW_ARRAY(struct block_digest, writer->plan.blocks.count);
    write_blocks(writer);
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

    const struct output_section *holder = output_of(layout, synthetic_id(SYNTHETIC_BUILD_ID));
    uint64_t offset = synthetic_address(layout, SYNTHETIC_BUILD_ID) - holder->address + BUILD_ID_OFFSET;
    for (const struct file_writer *writer = writers; writer < writers + count; writer++) {
        FOR_EACH(output, &writer->layout->outputs) {
            if ((*output)->members == holder->members && (*output)->member_count
                && is_stored(writer->layout, *output))
                output_file_write(writer->file, (*output)->file_offset + offset, id, build_id_size(options));
        }
    }
    uint8_t summary[SUMMARY_SIZE];
    if (writers->observer)
        writers->observer->see(writers->observer->context, holder->file_offset + offset, id,
                               build_id_size(options), summary);
}

struct file_key write_output(const struct relocator *relocator, const struct headers *headers,
                             const struct write_observer *observer)
{
    const struct program *program = headers->layout->program;
    bool is_split = program->options->debug_file;
    struct split_output split;
    struct file_writer writers[2];
    size_t count = 0;
    if (is_split) {
        split_off_debug_file(&split, headers);
        write_file(&writers[count++], relocator, NULL, &split.debug, split.debug_path, false);
    }
    write_file(&writers[count++], relocator, observer, is_split ? &split.program : headers,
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
