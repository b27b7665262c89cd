/* Turns an object's section headers into input sections. The sections of a discarded COMDAT group are never
 * read.
 *
 * A huge object is loaded in parts, on several threads. Section ids have no gaps, so a dry run first counts
 * what each part will keep. All parts but the first fill a linked_object of their own, which is then added to
 * the real one. */
#include "sections/load.h"

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/scheduler.h"
#include "sections/compressed.h"
#include "sections/frames.h"
#include "sections/known_sections.h"
#include "sections/relocations.h"
#include "sections/stack_request.h"

#include <inttypes.h>

enum {
    PREFETCH_DISTANCE = 16,
    SECTIONS_PER_PART = 16384,
};

static const uint64_t largest_section = 1ULL << 47;

struct loader {
    const struct load_settings *settings;
    struct linked_object *object;
    const struct elf_file *file;
    uint32_t first_index; /* Of its part. */
    /* The indexes of relocation sections that apply to a later section, or to one of another part. */
    id_vector distant_relocations;
    id_vector dependents;     /* The ids of SHF_LINK_ORDER sections. */
    id_vector frame_sections; /* The ids of .eh_frame sections. */
    bool has_stack_note;
    const char *problem; /* What is wrong with the section at which it stopped, or NULL. */
    uint32_t damaged_index;
};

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
    if ((section->flags & SHF_LINK_ORDER) && header->link)
        PUSH(&loader->dependents, id);
}

static void count_allocated_bytes(const struct load_settings *settings, struct linked_object *object,
                                  const struct input_section *section)
{
    if (is_allocated(section) && !(section->flags & settings->target->large_section_flag))
        object->allocated_bytes += section->size + section_alignment(section);
}

static bool has_old_compression(const char *name)
{
    return name[0] == '.' && name[1] == 'z' && starts_with(name, ".zdebug");
}

/* Whether a section with contents becomes an input section. Finds its family too. */
SPECIALIZED bool is_kept(struct loader *loader, uint32_t index, enum family *family)
{
    const struct elf_section *header = &loader->file->sections[index];
    const char *name = elf_section_name(loader->file, index);
    *family =
        family_of(has_old_compression(name) ? format_text(".%s", name + 2) : name, header->flags & SHF_ALLOC);
    return !(*family == FAMILY_NONE && consume_special(loader, index, name))
           && !is_dropped(loader, header, name);
}

static const char *load_contents(struct loader *loader, uint32_t index)
{
    struct linked_object *object = loader->object;
    const struct elf_section *header = &loader->file->sections[index];
    const char *name = elf_section_name(loader->file, index);
    enum family family;
    if (!is_kept(loader, index, &family))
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
    if (!problem && section->contents && ((header->flags & SHF_COMPRESSED) || has_old_compression(name)))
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
        if (header->info < index && header->info >= loader->first_index)
            return load_relocations(loader, index);
        PUSH(&loader->distant_relocations, index);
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

static void load_part(void *loaders, size_t begin, size_t end)
{
    struct loader *loader = (struct loader *)loaders + begin / SECTIONS_PER_PART;
    const struct object *source = loader->object->source;
    for (uint32_t i = MAX(begin, 1); i < end; i++) {
        if (i + PREFETCH_DISTANCE < end)
            prefetch_section(source, i + PREFETCH_DISTANCE);
        const char *problem = is_discarded(source, i) ? NULL : load_section(loader, i);
        if (problem) {
            loader->problem = problem;
            loader->damaged_index = i;
            return;
        }
    }
}

/* Leaves the count in the next part's `end_section`. */
static void count_part(void *loaders, size_t begin, size_t end)
{
    struct loader *next = (struct loader *)loaders + end / SECTIONS_PER_PART;
    const struct object *source = next->object->source;
    struct linked_object dummy = *next->object;
    struct loader loader = { .settings = next->settings, .object = &dummy, .file = next->file };
    uint32_t count = 0;
    for (uint32_t i = MAX(begin, 1); i < end; i++) {
        if (i + PREFETCH_DISTANCE < end)
            prefetch_section(source, i + PREFETCH_DISTANCE);
        const struct elf_section *header = &source->file.sections[i];
        enum family family;
        count += !is_discarded(source, i) && !holds_relocations(header) && may_hold_contents(header)
                 && is_kept(&loader, i, &family);
    }
    next->object->end_section = count;
}

static void append_ids(id_vector *to, const id_vector *from)
{
    FOR_EACH(id, from)
        PUSH(to, *id);
}

/* This must carry over all that load_part can set. */
static void add_part(struct loader *whole, const struct loader *part)
{
    append_ids(&whole->distant_relocations, &part->distant_relocations);
    append_ids(&whole->dependents, &part->dependents);
    append_ids(&whole->frame_sections, &part->frame_sections);
    whole->has_stack_note |= part->has_stack_note;
    whole->problem = part->problem;
    whole->damaged_index = part->damaged_index;

    struct linked_object *object = whole->object;
    const struct linked_object *found = part->object;
    append_ids(&object->property_notes, &found->property_notes);
    append_ids(&object->warnings, &found->warnings);
    append_ids(&object->merged_sections, &found->merged_sections);
    append_ids(&object->identifier_sections, &found->identifier_sections);
    object->end_section = found->end_section;
    object->attributes = MAX(object->attributes, found->attributes);
    object->sframe = MAX(object->sframe, found->sframe);
    object->address_significance = MAX(object->address_significance, found->address_significance);
    object->has_debug_information |= found->has_debug_information;
    object->wants_executable_stack |= found->wants_executable_stack;
    object->splits_stack |= found->splits_stack;
    object->has_unsplit_functions |= found->has_unsplit_functions;
    object->allocated_bytes += found->allocated_bytes;
    object->merged_bytes += found->merged_bytes;
}

static void load_parts(struct loader *whole)
{
    size_t count = divide_rounding_up(whole->file->section_count, SECTIONS_PER_PART);
    struct loader *parts = count > 1 ? NEW_ARRAY(struct loader, count) : whole;
    parts[0] = *whole;
    for (size_t i = 1; i < count; i++) {
        parts[i] = *whole;
        parts[i].object = copy_of(whole->object, sizeof *whole->object);
        parts[i].first_index = i * SECTIONS_PER_PART;
    }
    parallel_for_ranges((MAX(count, 1) - 1) * SECTIONS_PER_PART, SECTIONS_PER_PART, count_part, parts);
    for (size_t i = 1; i < count; i++)
        parts[i].object->end_section += parts[i - 1].object->end_section;
    parallel_for_ranges(whole->file->section_count, SECTIONS_PER_PART, load_part, parts);
    *whole = parts[0];
    for (size_t i = 1; i < count && !whole->problem; i++)
        add_part(whole, &parts[i]);
}

/* Links each group's allocated sections into a ring. */
static void join_groups(const struct load_settings *settings, const struct linked_object *object)
{
    const struct object *source = object->source;
    uint32_t *leaders = NULL; /* By group number: the id of its first allocated section. */
    for (uint32_t id = object->first_section; id < object->end_section; id++) {
        struct input_section *section = &settings->sections[id];
        uint32_t group = source->section_groups[section->index];
        if (!group || source->groups.items[group - 1].content_count < 2 || !is_allocated(section))
            continue;
        if (!leaders)
            leaders = NEW_ARRAY(uint32_t, source->groups.count + 1);
        if (leaders[group]) {
            struct input_section *leader = &settings->sections[leaders[group]];
            section->next_in_group = leader->next_in_group ? leader->next_in_group : leaders[group];
            leader->next_in_group = id;
        } else {
            leaders[group] = id;
        }
    }
}

void load_sections(const struct load_settings *settings, struct linked_object *object)
{
    struct loader loader = { .settings = settings, .object = object, .file = &object->source->file };
    object->section_ids = NEW_ARRAY(uint32_t, loader.file->section_count);
    object->end_section = object->first_section;
    if (object->source->only_symbols)
        return;
    load_parts(&loader);
    if (!succeeds(&loader, loader.damaged_index, loader.problem))
        return;
    if (settings->options->gc_sections && object->source->section_groups)
        join_groups(settings, object);
    if (!loader.has_stack_note)
        object->wants_executable_stack = asks_for_executable_stack_by_omission(object->source);
    FOR_EACH(index, &loader.distant_relocations)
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
