#include "symbols/backlog.h"

#include "base/scheduler.h"
#include "symbols/mentions.h"

enum {
    MENTIONS_PER_TASK = 4096,
};

void add_to_backlog(struct resolver *resolver, uint32_t rank)
{
    struct backlog *backlog = &resolver->backlog;
    if (backlog->begin == backlog->end)
        backlog->begin = rank;
    backlog->end = rank + 1;
}

struct settler {
    struct resolver *resolver;
    pthread_mutex_t lock;
    place_vector left_over;
};

struct object_settler {
    struct settler *settler;
    uint32_t rank;
    uint32_t first_global;
};

static void settle_mentions(void *context, size_t begin, size_t end)
{
    const struct object_settler *own = context;
    struct settler *settler = own->settler;
    place_vector left_over = { 0 };
    merge_mentions(settler->resolver, own->rank, own->first_global + begin, own->first_global + end,
                   &left_over);
    if (!left_over.count)
        return;
    pthread_mutex_lock(&settler->lock);
    FOR_EACH(place, &left_over)
        PUSH(&settler->left_over, *place);
    pthread_mutex_unlock(&settler->lock);
}

static void settle_object(void *context, size_t number)
{
    struct settler *settler = context;
    uint32_t rank = settler->resolver->backlog.begin + number;
    const struct object *object = settler->resolver->program->objects.items[rank].source;
    parallel_for_ranges(global_count(object), MENTIONS_PER_TASK, settle_mentions,
                        &(struct object_settler){ settler, rank, object->table.first_global });
}

void settle_backlog(struct resolver *resolver)
{
    struct backlog *backlog = &resolver->backlog;
    if (backlog->begin == backlog->end)
        return;
    struct settler settler = { .resolver = resolver, .lock = PTHREAD_MUTEX_INITIALIZER };
    parallel_for(backlog->end - backlog->begin, settle_object, &settler);
    *backlog = (struct backlog){ 0 };
    settler.left_over.items = sort_by_key(settler.left_over.items, settler.left_over.count);
    FOR_EACH(place, &settler.left_over)
        resolve_mention(resolver, place->key >> 32, (uint32_t)place->key);
}
