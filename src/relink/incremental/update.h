/* An update is an ordinary link of the objects that have changed. One made-up object, the stand-in, speaks
 * for all the others: it defines their symbols at the addresses that they have. When that link shows that an
 * unchanged object is affected in more than the values of its fields, a new round links that object too. */
#pragma once

#include "relink/incremental/growth.h"
#include "relink/incremental/mentions.h"
#include "relink/incremental/patched_file.h"
#include "relink/incremental/refusal.h"
#include "relink/incremental/state.h"
#include "relink/incremental/uses.h"

enum {
    STAND_IN = 1, /* Its rank. */
    FIRST_RELINKED,
};

struct update {
    struct options options;
    struct state state;
    struct patched_file output;
    struct elf_file old;              /* The output as it was. */
    const struct mapped_file **files; /* By record; NULL until it is needed. */
    bool *is_relinked;                /* By object. */
    uint32_t relinked_count;
    bool has_new_libraries;
    bool needs_another_round;
};

/* What the mentions of a name add up to. The fields that name an object are NONE if there is no such. */
struct tally {
    uint32_t first_holder; /* Of a group with this signature. */
    uint32_t owner;
    uint32_t first_requirer;
    uint32_t first_definer;
    uint32_t weak_count; /* Definitions outside groups. */
    uint8_t strength;
    uint8_t visibility;
    bool has_common;
};

/* For a name that a relinked object mentions otherwise than before. */
struct change {
    struct tally before;
    struct tally outside; /* Without the relinked objects. */
    struct tally after;
    uint32_t new_offer; /* The position of a member that has come to define it, or NONE. */
};

struct name_note {
    handle record;
    uint32_t owner; /* These two are as a full link would have them now. */
    uint32_t group_owner;
    bool is_in_play;
    struct change *change;
};

struct round {
    struct update *update;
    struct link link;
    id_vector numbers; /* By rank. */
    struct object *stand_in;
    VECTOR(struct name_note) notes; /* By id. */
    id_vector in_play;              /* The names that relinked objects mention, or did, and the exposed. */
    id_vector exposed_ids;          /* Parallel to the records. */

    struct elf_section *headers;   /* By index, as they will be. */
    const struct growth **growths; /* Likewise. */
    struct output_record *outputs; /* Likewise. */
    place_vector old_places;       /* Of the relinked objects. */
    uint64_t *capacities;          /* By section id. */
    place_vector vacated;
    VECTOR(struct dynamic_relocation) kept_relocations;
    const struct uses *uses;
};

/* Adds an object, and so asks for another round. */
void relink_object(struct update *update, uint32_t number);

const struct mapped_file *recorded_file(struct update *update, uint32_t file);

static inline bool is_outside(const struct update *update, uint32_t number)
{
    return number != NONE && number != INTERNAL_OBJECT && !update->is_relinked[number];
}

/* All zeros for a name that is new. */
static inline const struct name_record *record_of(const struct round *round, uint32_t id)
{
    static const struct name_record blank = { .first_offer = NONE };
    handle record = id < round->notes.count ? round->notes.items[id].record : 0;
    return record ? name_at(&round->update->state, record) : &blank;
}

static inline bool was_defined_by_object(const struct name_record *record)
{
    return record->strength == STRENGTH_WEAK || record->strength == STRENGTH_COMMON
           || record->strength == STRENGTH_STRONG;
}

static inline void add_offer(struct name_record *record, uint32_t position)
{
    record->is_contested |= position != NONE && record->first_offer != NONE;
    record->first_offer = MIN(record->first_offer, position);
}

static inline const char *name_of(const struct round *round, uint32_t id)
{
    const struct interned *name = interned_at(round->link.inputs.names.table, id);
    return readable_text(round->link.options, copy_text(name->text, name->length));
}

#define FOR_EACH_RELINKED(object, round) \
    for (struct linked_object *object = (round)->link.program.objects.items + FIRST_RELINKED; \
         (object) < (round)->link.program.objects.items + (round)->link.program.objects.count; (object)++)

/* The steps, each in the file of its name. */

/* changes.c: relinks the objects whose files have changed. */
void find_changes(struct update *update);

/* inputs.c: the stand-in, still empty, the relinked objects and the libraries. */
void assemble_inputs(struct round *round);

/* libraries.c: once the names are resolved. */
void check_libraries(struct round *round);

/* owners.c: once the names are read. */
void find_owners(struct round *round);

/* members.c: gives up unless a full link would take the same members from the archives. */
void check_archive_search(const struct round *round, uint32_t id);
void check_new_library(const struct round *round, const struct library *library);

/* stand_in.c */
void fill_stand_in(struct round *round);
void add_outside_requirements(struct round *round);
void hand_over_undefined_names(struct round *round);

/* meanings.c */
void check_meanings(struct round *round);
void keep_what_was_live(struct round *round);
void check_uses(struct round *round);

/* places.c */
void adopt_outputs(struct round *round);
void place_relinked_sections(struct round *round);
void place_own_sections(struct round *round);
void resize_output(struct round *round, uint32_t output, uint64_t size);
/* `old` is the place that it had, or NULL. */
struct place_record find_place(struct round *round, uint32_t output, const struct place_record *old,
                               uint64_t size, uint64_t alignment);

/* tables.c */
void inherit_claims(struct round *round);
void inherit_table_entries(struct round *round);
void check_claims(struct round *round);

/* contents.c */
void patch_contents(struct round *round);

/* headers.c */
void patch_headers(struct round *round);

/* symbol_runs.c */
void patch_symbol_table(struct round *round);
