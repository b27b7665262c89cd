/* The data that the steps of an update share. The comment in update.c explains the steps.
 *
 * An object has two indexes. Its number is its index in the state, and its rank is its index in the small
 * link of a round, which has only the internal object, the stand-in and the relinked objects. */
#pragma once

#include "relink/incremental/record/mentions.h"
#include "relink/incremental/record/uses.h"
#include "relink/incremental/refusal.h"
#include "relink/incremental/rules/growth.h"
#include "relink/incremental/store/state.h"
#include "relink/incremental/update/old_output.h"
#include "symbols/describe.h"

enum {
    STAND_IN = 1, /* The rank of the stand-in. */
    FIRST_RELINKED,
};

/* What an update knows about a file that has a record. */
struct watched_file {
    const struct mapped_file *mapped; /* NULL until it is needed. */
    bool has_changed;
    bool may_be_unused;
    bool is_found_absent;
    bool is_new_library;
};

/* What lasts from one round to the next. */
struct update {
    struct options options;
    struct state state;
    struct old_output old_output;
    struct patched_file output;
    struct elf_file old;               /* The output as it was. */
    VECTOR(struct watched_file) files; /* By record. */
    struct string_map files_by_path;   /* Their records, from 1. It is filled on first use. */
    id_vector vacant_files;
    input_vector sequence;
    bool *is_relinked; /* By number. */
    uint32_t relinked_count;
    size_t relinked_capacity;
    id_vector removed;                            /* Numbers. These count as relinked, but have no rank. */
    VECTOR(const struct library *) new_libraries; /* See loaded_libraries.h. */
    bool has_other_libraries;
    bool renews_versions;        /* See versions.h. */
    bool has_other_symbol_lists; /* Such as a version script. */
    bool has_other_arguments;
    bool has_opened_inputs; /* See matching.h. */
    bool must_search;       /* See replan.h for these two. */
    bool has_searched;
    bool must_search_early_part;
    bool has_searched_early_part;
    uint32_t early_turn_count; /* The objects of that part, once it has been searched. Otherwise zero. */
    struct early_inputs *known_names; /* See remember_names for these two. */
    VECTOR(struct library) read_libraries;
    bool needs_another_round;
};

/* The outcome of some mentions of one name. It gives objects by their turns, so that they can be compared,
 * and NONE if there is no such object. */
struct mention_summary {
    uint32_t first_with_group; /* The first object with a COMDAT group of this signature. */
    uint32_t owner;
    uint32_t first_requirer;
    uint32_t first_definer;
    uint8_t strength;
    uint8_t visibility;
    bool has_common;
};

/* For a name that a relinked object mentions differently than before. */
struct change {
    struct mention_summary before;
    struct mention_summary unchanged; /* The mentions of the unchanged objects alone. */
    struct mention_summary after;
};

/* What a round knows about a global name. */
struct name_info {
    handle record;
    uint32_t owner; /* These two are as a full link would have them now. */
    uint32_t group_owner;
    bool is_involved;
    struct change *change;
};

/* One attempt to link the relinked objects. */
struct round {
    struct update *update;
    struct link link;
    id_vector numbers; /* By rank: the number of each object; NONE for the stand-in. */
    struct object *stand_in;
    VECTOR(struct name_info) names; /* By id. */
    id_vector involved; /* The names that relinked objects mention or used to, and the table symbols. */
    id_vector table_symbol_ids; /* Parallel to state.table_symbols. */

    struct elf_section *headers;   /* By section index, as the update will write them. */
    const struct growth **growths; /* Likewise. */
    struct output_record *outputs; /* Likewise. */
    place_vector old_places;       /* Of the relinked objects. */
    uint64_t *capacities;          /* By section id: the size of its place. */
    place_vector vacated;          /* Old places that no section takes any more. */
    place_vector pooled;           /* Places whose bytes are shared: see is_fixed_pool. */
    VECTOR(struct dynamic_relocation) kept_relocations; /* Of the unchanged objects. */
    struct settled_relocations *settled_relocations;    /* The rest of those: see relocation_table.c. */
    id_vector dropped_index_entries;                    /* Of the old .eh_frame_hdr, in order. */
    const struct uses *uses;
    struct list *lists;             /* By section index: see lists.c. */
    struct place_record plt_frames; /* The place of the PLT's unwind records. */
    bool has_moved_section_headers;
};

static inline bool is_unchanged(const struct update *update, uint32_t number)
{
    return number != NONE && number != INTERNAL_OBJECT && !update->is_relinked[number];
}

/* The name as the last link left it. A new name gets a blank record. */
static inline const struct name_record *record_of(const struct round *round, uint32_t id)
{
    static const struct name_record blank;
    handle record = id < round->names.count ? round->names.items[id].record : 0;
    return record ? name_at(&round->update->state, record) : &blank;
}

static inline bool was_defined_by_object(const struct name_record *record)
{
    return record->strength == STRENGTH_WEAK || record->strength == STRENGTH_COMMON
           || record->strength == STRENGTH_STRONG;
}

/* It can be had before the names are resolved. */
static inline struct object *relinked_source(const struct round *round, size_t rank)
{
    return round->link.inputs.objects.items[rank - FIRST_RELINKED];
}

static inline const char *name_of(const struct round *round, uint32_t id)
{
    const struct interned *name = interned_at(round->link.inputs.names.table, id);
    return readable_text(round->link.options, copy_text(name->text, name->length));
}

#define FOR_EACH_RELINKED(object, round) \
    for (const struct linked_object *object = (round)->link.program.objects.items + FIRST_RELINKED; \
         (object) < (round)->link.program.objects.items + (round)->link.program.objects.count; (object)++)
