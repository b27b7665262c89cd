/* Turns an object's section headers into input sections. The sections of a discarded COMDAT group are never
 * read. */
#include "sections/load.h"

#include "base/arena.h"
#include "base/diagnostics.h"
#include "sections/compressed.h"
#include "sections/frames.h"
#include "sections/known_sections.h"
#include "sections/relocations.h"
#include "sections/stack_request.h"

#include <inttypes.h>

enum {
    PREFETCH_DISTANCE = 16
};

static const uint64_t largest_section = 1ULL << 47;

struct loader {
    const struct load_settings *settings;
    struct linked_object *object;
    const struct elf_file *file;
    /* The indexes of relocation sections that come before the section they apply to. */
    id_vector forward_relocations;
    id_vector dependents;     /* The ids of SHF_LINK_ORDER sections. */
    id_vector frame_sections; /* The ids of .eh_frame sections. */
    uint32_t *group_leaders;  /* By group number: the id of its first allocated section. */
    bool has_stack_note;
};

const char *section_name(const struct linked_object *object, const struct input_section *section)
{
    if (is_common_family(section->family))
        return known_sections[section->family].name;
    const char *name = elf_section_name(&object->source->file, section->index);
    return starts_with(name, ".zdebug") ? format_text(".%s", name + 2) : name;
}

bool is_unloaded_payload(const struct linked_object *object, const struct input_section *section)
{
    return section->family == FAMILY_NONE && !(section->flags & (SHF_ALLOC | SHF_LINK_ORDER))
           && !is_debug_name(section_name(object, section));
}

const char *describe_section(const struct linked_object *object, const struct input_section *section)
{
    return format_text("%s:(%s)", object_name(object->source), section_name(object, section));
}

const char *describe_place(const struct linked_object *object, const struct input_section *section,
                           uint64_t offset)
{
    return format_text("%s:(%s+0x%" PRIx64 ")", object_name(object->source), section_name(object, section),
                       offset);
}

void report_bad_symbol_index(const struct linked_object *object, const struct input_section *section,
                             const struct elf_relocation *relocation)
{
    report_error("%s: a relocation refers to symbol %u, which does not exist",
                 describe_place(object, section, relocation->offset), relocation_symbol(relocation));
}

static bool is_discarded(const struct object *object, uint32_t index)
{
    uint32_t group = object->section_groups ? object->section_groups[index] : 0;
    return group && object->groups.items[group - 1].discarded;
}

/* Handles a section of no family that tells the linker something or is of no use in the output. Returns true
 * if it is to be left out. */
static bool consume_special(struct loader *loader, uint32_t index, const char *name)
{
    struct linked_object *object = loader->object;
    const struct options *options = loader->settings->options;
    const struct elf_section *header = &loader->file->sections[index];
    uint32_t attributes_type = loader->settings->target->attributes_type;
    enum input_role role = role_of_input(name);
    if (role == ROLE_STACK_NOTE) {
        loader->has_stack_note = true;
        object->wants_executable_stack |= (header->flags & SHF_EXECINSTR) != 0;
    } else if (header->type == SHT_NOTE && role == ROLE_PROPERTY_NOTE) {
        PUSH(&object->property_notes, index);
    } else if (header->type == attributes_type || header->type == SHT_GNU_ATTRIBUTES) {
        /* GNU attributes are dropped if the target has no use for them. */
        object->attributes = header->type == attributes_type ? index : object->attributes;
    } else if (header->type == SHT_LLVM_ADDRESS_SIGNIFICANCE) {
        object->address_significance = index;
    } else if (header->type == SHT_STRTAB && !(header->flags & SHF_ALLOC)) {
        return !is_debug_name(name);
    } else if (role == ROLE_BUILD_ID) {
        return options->build_id != BUILD_ID_NONE;
    } else if (role == ROLE_SPLIT_STACK) {
        object->splits_stack = true;
        return options->kind != OUTPUT_RELOCATABLE;
    } else if (role == ROLE_SFRAME && header->type != SHT_NOBITS) {
        object->sframe = options->discard_sframe ? 0 : index;
        return options->discard_sframe || options->kind != OUTPUT_RELOCATABLE;
    } else if (role == ROLE_GCC_IR || index == object->source->plain_part) {
        return loader->settings->drops_ir;
    } else if (role == ROLE_LLVM_IR) {
        return true; /* Even under -r: the next link would take the first module for the whole object. */
    } else if (options->kind == OUTPUT_RELOCATABLE) {
        return header->type == SHT_LLVM_CALL_GRAPH;
    } else if (role == ROLE_WARNING && header->type == SHT_PROGBITS) {
        PUSH(&object->warnings, index);
        return options->kind != OUTPUT_SHARED
               /* A library keeps the section, so that its users are warned too. */
               || text_equals(name, ".gnu.warning");
    } else if (role == ROLE_NO_SPLIT_STACK) {
        object->has_unsplit_functions = true;
    } else {
        return role == ROLE_ONLY_FOR_RELINKING;
    }
    return true;
}

static bool is_dropped(const struct loader *loader, const struct elf_section *header, const char *name)
{
    const struct options *options = loader->settings->options;
    if ((header->flags & SHF_EXCLUDE) && options->kind != OUTPUT_RELOCATABLE)
        return true;
    return options->strip != STRIP_NOTHING && !(header->flags & SHF_ALLOC) && is_debug_name(name);
}

static bool can_merge(const struct input_section *section, uint64_t entry_size)
{
    if ((section->flags & (SHF_MERGE | SHF_WRITE | SHF_TLS | SHF_LINK_ORDER)) != SHF_MERGE
        || !section->contents)
        return false;
    if (!entry_size || !section->size || section->size > INT32_MAX || section->size % entry_size)
        return false;
    /* Only the first constant has the section's alignment. Aligning each one would break up constants that
     * belong together. */
    if (!(section->flags & SHF_STRINGS) && entry_size % section_alignment(section))
        return false;
    /* The last string must be terminated, by a zero character of the full width. */
    for (uint32_t i = 1; (section->flags & SHF_STRINGS) && i <= entry_size; i++) {
        if (section->contents[section->size - i])
            return false;
    }
    return true;
}

static const char *check_shape(struct input_section *section, uint64_t alignment)
{
    if (alignment > 1U << MAX_ALIGNMENT_LOG2 || (alignment && !is_power_of_two(alignment)))
        return format_text("its alignment, %" PRIu64 ", is not a power of two up to 256 MiB", alignment);
    if (section->size > largest_section)
        return format_text("its size, %" PRIu64 ", is more than an address space holds", section->size);
    section->alignment_log2 = log2_ceiling(alignment);
    return NULL;
}

static const char *check_type(const struct elf_section *header)
{
    switch (header->type) {
    case SHT_PROGBITS:
    case SHT_NOBITS:
    case SHT_NOTE:
    case SHT_INIT_ARRAY:
    case SHT_FINI_ARRAY:
    case SHT_PREINIT_ARRAY:
    case SHT_STRTAB:
        return NULL;
    default:
        break;
    }
    /* The gABI lets a linker copy the extensions that it does not know, unless they say otherwise. */
    bool may_copy = header->type >= SHT_LOOS && !(header->flags & SHF_OS_NONCONFORMING);
    return may_copy ? NULL : format_text("its type, 0x%x, is unknown in an object", header->type);
}

static void make_merged(struct loader *loader, struct input_section *section, uint32_t id,
                        uint32_t entry_size)
{
    section->kind = SECTION_MERGED;
    section->merged = NEW(struct merged_section);
    *section->merged = (struct merged_section){ .input_size = section->size, .entry_size = entry_size };
    /* --gc-sections drops single strings but not single constants, because hand-written code may index a run
     * of constants from one label. */
    if (loader->settings->options->gc_sections && is_allocated(section) && (section->flags & SHF_STRINGS))
        section->merged->used_bytes = NEW_ARRAY(atomic_uint, section->size / 32 + 1);
    PUSH(&loader->object->merged_sections, id);
    loader->object->merged_bytes += section->size;
}

static void join_group(struct loader *loader, struct input_section *section, uint32_t id)
{
    const struct object *source = loader->object->source;
    uint32_t group = source->section_groups ? source->section_groups[section->index] : 0;
    if (!group || source->groups.items[group - 1].content_count < 2 || !is_allocated(section))
        return;
    if (!loader->group_leaders)
        loader->group_leaders = NEW_ARRAY(uint32_t, source->groups.count + 1);
    uint32_t leader_id = loader->group_leaders[group];
    if (leader_id) {
        struct input_section *leader = &loader->settings->sections[leader_id];
        section->next_in_group = leader->next_in_group ? leader->next_in_group : leader_id;
        leader->next_in_group = id;
    } else {
        loader->group_leaders[group] = id;
    }
}

static bool merges_sections(const struct options *options)
{
    return options->kind != OUTPUT_RELOCATABLE && !options->leaves_sections_unmerged;
}

static void choose_kind(struct loader *loader, struct input_section *section, uint32_t id)
{
    const struct elf_section *header = &loader->file->sections[section->index];
    section->kind = SECTION_PLAIN;
    if (section->family == FAMILY_EH_FRAME && section->contents)
        PUSH(&loader->frame_sections, id);
    else if (merges_sections(loader->settings->options) && can_merge(section, header->entry_size))
        make_merged(loader, section, id, header->entry_size);
    if (loader->settings->options->gc_sections)
        join_group(loader, section, id);
    if ((section->flags & SHF_LINK_ORDER) && header->link)
        PUSH(&loader->dependents, id);
}

static void count_allocated_bytes(const struct load_settings *settings, struct linked_object *object,
                                  const struct input_section *section)
{
    if (is_allocated(section) && !(section->flags & settings->target->large_section_flag))
        object->allocated_bytes += section->size + section_alignment(section);
}

static const char *load_contents(struct loader *loader, uint32_t index)
{
    struct linked_object *object = loader->object;
    const struct elf_section *header = &loader->file->sections[index];
    const char *name = elf_section_name(loader->file, index);
    bool old_compression = name[0] == '.' && name[1] == 'z' && starts_with(name, ".zdebug");
    enum family family =
        family_of(old_compression ? format_text(".%s", name + 2) : name, header->flags & SHF_ALLOC);
    if ((family == FAMILY_NONE && consume_special(loader, index, name)) || is_dropped(loader, header, name))
        return NULL;

    uint32_t id = object->section_ids[index] = object->end_section++;
    struct input_section *section = &loader->settings->sections[id];
    *section = (struct input_section){
        .contents = header->type == SHT_NOBITS ? NULL : elf_section_contents(loader->file, index),
        .size = header->size,
        .object = object->rank,
        .index = index,
        .flags = header->flags & ~(uint64_t)SHF_COMPRESSED,
        .family = family,
        .is_exception_index = header->type == loader->settings->target->exception_index_type,
    };
    uint64_t alignment = header->alignment;
    const char *problem = check_type(header);
    if (!problem && section->contents && ((header->flags & SHF_COMPRESSED) || old_compression))
        problem =
            decompress_section(section, loader->file->format, !(header->flags & SHF_COMPRESSED), &alignment);
    if (problem || (problem = check_shape(section, alignment)))
        return problem;
    object->has_debug_information |= is_debug_family(family);
    choose_kind(loader, section, id);
    count_allocated_bytes(loader->settings, object, section);
    if (family == FAMILY_NONE && is_c_identifier(name))
        PUSH(&object->identifier_sections, id);
    return NULL;
}

static const char *load_relocations(struct loader *loader, uint32_t index)
{
    uint32_t target = loader->file->sections[index].info;
    if (target == 0 || target >= loader->file->section_count)
        return format_text("it applies to section %u, which does not exist", target);
    if (!may_hold_contents(&loader->file->sections[target]))
        return format_text("it applies to section %u, which has no contents", target);
    uint32_t id = loader->object->section_ids[target];
    if (!id)
        return NULL;
    struct input_section *section = &loader->settings->sections[id];
    const char *problem = attach_relocations(section, loader->file, index, loader->settings->target);
    if (section->kind == SECTION_MERGED && section->relocation_count) {
        section->kind = SECTION_PLAIN;
        section->first_frame = 0;
    }
    return problem;
}

static const char *load_section(struct loader *loader, uint32_t index)
{
    const struct elf_section *header = &loader->file->sections[index];
    if (holds_relocations(header)) {
        if (header->info < index)
            return load_relocations(loader, index);
        PUSH(&loader->forward_relocations, index);
        return NULL;
    }
    return may_hold_contents(header) ? load_contents(loader, index) : NULL;
}

/* SHF_LINK_ORDER ties a section to the one that it describes. */
static const char *link_dependent(struct loader *loader, uint32_t id)
{
    struct input_section *sections = loader->settings->sections;
    uint32_t index = sections[id].index;
    uint32_t described = loader->file->sections[index].link;
    if (described >= loader->file->section_count)
        return format_text("it is linked to section %u, which does not exist", described);
    uint32_t owner = loader->object->section_ids[described];
    if (owner) {
        sections[id].next_dependent = sections[owner].first_dependent;
        sections[owner].first_dependent = id;
    } else {
        sections[id].kind = SECTION_UNUSED;
        loader->object->section_ids[index] = 0;
    }
    return NULL;
}

static bool succeeds(const struct loader *loader, uint32_t index, const char *problem)
{
    if (problem)
        report_error("%s: section %u (%s): %s", object_name(loader->object->source), index,
                     elf_section_name(loader->file, index), problem);
    return !problem;
}

SPECIALIZED void prefetch_section(const struct object *object, uint32_t index)
{
    if (index + PREFETCH_DISTANCE < object->file.section_count
        && !is_discarded(object, index + PREFETCH_DISTANCE))
        __builtin_prefetch(&object->file.sections[index + PREFETCH_DISTANCE]);
    if (!is_discarded(object, index))
        __builtin_prefetch(elf_section_name(&object->file, index));
}

void load_sections(const struct load_settings *settings, struct linked_object *object)
{
    struct loader loader = { .settings = settings, .object = object, .file = &object->source->file };
    object->section_ids = NEW_ARRAY(uint32_t, loader.file->section_count);
    object->end_section = object->first_section;
    for (uint32_t i = 1; i < loader.file->section_count && !object->source->only_symbols; i++) {
        if (i + PREFETCH_DISTANCE < loader.file->section_count)
            prefetch_section(object->source, i + PREFETCH_DISTANCE);
        if (!is_discarded(object->source, i) && !succeeds(&loader, i, load_section(&loader, i)))
            return;
    }
    if (!loader.has_stack_note && !object->source->only_symbols)
        object->wants_executable_stack = asks_for_executable_stack_by_omission(object->source);
    FOR_EACH(index, &loader.forward_relocations)
        succeeds(&loader, *index, load_relocations(&loader, *index));
    FOR_EACH(id, &loader.dependents)
        succeeds(&loader, settings->sections[*id].index, link_dependent(&loader, *id));
    FOR_EACH(id, &loader.frame_sections) {
        if (settings->sections[*id].kind != SECTION_UNUSED)
            succeeds(&loader, settings->sections[*id].index, split_frames(settings, object, *id));
    }
}

uint32_t add_common_section(const struct load_settings *settings, struct linked_object *object,
                            const struct elf_symbol *symbol)
{
    uint32_t id = object->end_section++;
    struct input_section *section = &settings->sections[id];
    *section = (struct input_section){
        .size = symbol->size,
        .object = object->rank,
        .flags = SHF_ALLOC | SHF_WRITE,
        .kind = SECTION_PLAIN,
        .family = FAMILY_COMMON,
    };
    if (symbol_type(symbol) == STT_TLS) {
        section->flags |= SHF_TLS;
        section->family = FAMILY_TLS_COMMON;
    } else if (symbol->section != SHN_COMMON) {
        section->flags |= settings->target->large_section_flag;
        section->family = FAMILY_LARGE_COMMON;
    }
    /* Assemblers let ".comm" ask for any alignment. */
    const char *problem = check_shape(section, 1ULL << MIN(log2_ceiling(symbol->value), 63));
    if (problem)
        report_error("%s: common symbol %s: %s", object_name(object->source),
                     object->source->table.names.text + symbol->name, problem);
    count_allocated_bytes(settings, object, section);
    return id;
}
