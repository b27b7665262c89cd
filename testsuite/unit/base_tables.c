#include "base/bitset.h"
#include "base/intern.h"
#include "base/key_index.h"
#include "base/scheduler.h"
#include "base/search.h"
#include "base/sort.h"
#include "base/string_map.h"
#include "base/text.h"

#include <criterion/criterion.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

enum {
    THREADS = 8,
    DISTINCT = 5000,
    REPEATS = 8,
};

struct interning {
    struct intern_table *table;
    uint32_t ids[DISTINCT * REPEATS];
};

static void intern_number(void *context, size_t index)
{
    struct interning *work = context;
    const char *text = format_text("name %zu", index % DISTINCT);
    work->ids[index] = intern(work->table, text, strlen(text));
    offer_owner(interned_at(work->table, work->ids[index]), index);
}

static struct hashed_key key_of_number(size_t number, uint32_t kind)
{
    const char *text = format_text("name %zu", number);
    return hash_key(text, strlen(text), kind);
}

Test(key_index, finds_the_first_equal_key_of_the_same_kind)
{
    scheduler_start(THREADS);
    size_t count = (size_t)DISTINCT * REPEATS;
    struct hashed_key *keys = NEW_ARRAY(struct hashed_key, count);
    for (size_t i = 0; i < count; i++)
        keys[i] = key_of_number(i % DISTINCT, i / DISTINCT % 2);
    struct key_index index = index_keys(keys, count);
    for (size_t i = 0; i < count; i++) {
        if (find_first_key(&index, keys[i]) != i % (2 * DISTINCT))
            cr_assert_fail("key %zu", i);
    }
    cr_assert_eq(find_first_key(&index, key_of_number(0, 2)), NO_KEY);
    cr_assert_eq(find_first_key(&(struct key_index){ 0 }, keys[0]), NO_KEY);
}

Test(intern, racing_threads_agree_on_ids_and_on_the_lowest_owner)
{
    scheduler_start(THREADS);
    struct interning *work = NEW(struct interning);
    work->table = intern_table_create(1, DISTINCT);
    parallel_for(ARRAY_LENGTH(work->ids), intern_number, work);
    intern_table_reserve(work->table, DISTINCT);
    for (size_t i = 0; i < ARRAY_LENGTH(work->ids); i++) {
        const char *text = format_text("name %zu", i % DISTINCT);
        if (work->ids[i] != intern_find(work->table, text, strlen(text))
            || lowest_owner(interned_at(work->table, work->ids[i])) != i % DISTINCT)
            cr_assert_fail("%s", text);
    }
    cr_assert_eq(intern_find(work->table, "name", 4), 0);
}

Test(intern, kinds_keep_equal_text_apart)
{
    struct intern_table *table = intern_table_create(4, 4);
    struct intern_key key = { "text", 4 };
    uint32_t ids[3];
    intern_batch(table, &key, 1, 1, &ids[0]);
    intern_batch(table, &key, 1, 2, &ids[1]);
    intern_batch(table, &key, 1, 1, &ids[2]);
    cr_assert_neq(ids[0], ids[1]);
    cr_assert_eq(ids[0], ids[2]);
}

static int compare_keyed(const void *left_pointer, const void *right_pointer)
{
    const struct keyed *left = left_pointer;
    const struct keyed *right = right_pointer;
    return left->key != right->key ? compare_numbers(left->key, right->key)
                                   : compare_numbers(left->value, right->value);
}

Test(sort, is_stable_at_any_size_and_key_width)
{
    static const size_t counts[] = { 0, 1, 48, 49, 1000, 70000 };
    static const uint64_t masks[] = { 0, 7, 0xffff0000, 0x8000000000000401, UINT64_MAX };
    scheduler_start(THREADS);
    unsigned seed = 1;
    for (size_t trial = 0; trial < ARRAY_LENGTH(counts) * ARRAY_LENGTH(masks); trial++) {
        size_t count = counts[trial % ARRAY_LENGTH(counts)];
        struct keyed *items = NEW_ARRAY(struct keyed, count);
        for (size_t i = 0; i < count; i++)
            items[i] =
                (struct keyed){ (rand_r(&seed) * 0x9e3779b97f4a7c15) & masks[trial / ARRAY_LENGTH(counts)],
                                i };
        struct keyed *expected = copy_of(items, count * sizeof *items);
        qsort(expected, count, sizeof *expected, compare_keyed);
        cr_assert_eq(memcmp(sort_by_key(items, count), expected, count * sizeof *items), 0, "trial %zu",
                     trial);
    }
}

Test(bitset, finds_the_next_member_like_a_linear_search)
{
    const size_t limit = 20000;
    struct bitset set = bitset_create(limit);
    bool *members = NEW_ARRAY(bool, limit);
    unsigned seed = 2;
    for (int step = 0; step < 3000; step++) {
        size_t added = rand_r(&seed) % limit;
        members[added] = true;
        bitset_add(&set, added);
        size_t begin = rand_r(&seed) % limit;
        size_t end = begin + rand_r(&seed) % (limit - begin + 1);
        size_t expected = begin;
        while (expected < end && !members[expected])
            expected++;
        cr_assert_eq(bitset_next(&set, begin, end), expected);
        size_t removed = step % 16 ? added : expected % limit;
        members[removed] = false;
        bitset_remove(&set, removed);
    }
}

Test(string_map, keeps_values_as_it_grows)
{
    struct string_map map = { 0 };
    char *keys[1000];
    for (size_t i = 0; i < ARRAY_LENGTH(keys); i++) {
        keys[i] = format_text("%zu", i);
        *string_map_slot(&map, keys[i], strlen(keys[i])) = keys[i];
    }
    for (size_t i = 0; i < ARRAY_LENGTH(keys); i++)
        cr_assert_eq(string_map_find(&map, format_text("%zu", i), strlen(keys[i])), keys[i]);
    cr_assert_null(string_map_find(&map, "1000", 4));
}

struct tree {
    struct task_group tasks;
    atomic_size_t leaves;
};

static void count_leaves(void *context, size_t begin, size_t end)
{
    ((struct tree *)context)->leaves += end - begin;
}

static void branch(void *context, size_t depth)
{
    struct tree *tree = context;
    if (depth == 0)
        parallel_for_ranges(10, 3, count_leaves, tree);
    for (int i = 0; depth > 0 && i < 2; i++)
        spawn(&tree->tasks, branch, tree, depth - 1);
}

Test(scheduler, waits_for_tasks_that_spawn_tasks_and_loops)
{
    for (unsigned threads = 1; threads <= THREADS; threads *= 2) {
        scheduler_start(threads);
        struct tree tree = { 0 };
        spawn(&tree.tasks, branch, &tree, 8);
        wait_for(&tree.tasks);
        cr_assert_eq(tree.leaves, 2560);
    }
}

struct nesting {
    atomic_bool is_in_outer_task[MAX_THREADS];
    atomic_uint intrusions;
    atomic_uint inner_items;
};

static void run_inner_item(void *context, size_t index)
{
    struct nesting *nesting = context;
    nesting->inner_items++;
    if (index % 2)
        sched_yield();
}

static void run_outer_task(void *context, size_t unused)
{
    (void)unused;
    struct nesting *nesting = context;
    nesting->intrusions += atomic_exchange(&nesting->is_in_outer_task[thread_number()], true);
    parallel_for(10, run_inner_item, nesting);
    nesting->is_in_outer_task[thread_number()] = false;
}

Test(scheduler, a_loop_within_a_task_lets_no_other_task_in)
{
    for (unsigned threads = 1; threads <= THREADS; threads *= 2) {
        scheduler_start(threads);
        struct nesting nesting = { 0 };
        struct task_group group = { 0 };
        for (size_t i = 0; i < 100; i++)
            spawn(&group, run_outer_task, &nesting, i);
        parallel_for(100, run_outer_task, &nesting);
        wait_for(&group);
        cr_assert_eq(nesting.intrusions, 0);
        cr_assert_eq(nesting.inner_items, 2000);
    }
}

Test(search, finds_the_boundary_of_every_range)
{
    const size_t limit = 9;
    for (size_t begin = 0; begin <= limit; begin++) {
        for (size_t end = begin; end <= limit; end++) {
            for (size_t boundary = begin; boundary <= end; boundary++)
                cr_assert_eq(FIRST_NOT_BEFORE(i, begin, end, i < boundary), boundary);
        }
    }
}

struct affinity_check {
    cpu_set_t expected;
    pthread_barrier_t all_threads;
    atomic_int matches;
};

static void compare_affinity(void *context, size_t index)
{
    (void)index;
    struct affinity_check *check = context;
    pthread_barrier_wait(&check->all_threads);
    cpu_set_t own;
    check->matches += sched_getaffinity(0, sizeof own, &own) == 0 && CPU_EQUAL(&own, &check->expected);
}

Test(scheduler, leaves_every_thread_free_to_use_every_processor)
{
    struct affinity_check check = { 0 };
    cr_assert_eq(sched_getaffinity(0, sizeof check.expected, &check.expected), 0);
    scheduler_start(THREADS);
    pthread_barrier_init(&check.all_threads, NULL, scheduler_thread_count());
    parallel_for(scheduler_thread_count(), compare_affinity, &check);
    cr_assert_eq(check.matches, THREADS);
}
