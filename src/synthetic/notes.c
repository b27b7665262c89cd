/* Fills .comment, the build id note and the package note, and merges the objects' ELF flags and
 * attributes. */
#include "synthetic/notes.h"
#include "synthetic/target_sections.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

void fill_with_note(struct program *program, enum synthetic_section which, const char *owner, uint32_t type,
                    const void *description, size_t size)
{
    const struct elf_format *format = program->target->format;
    size_t owner_size = strlen(owner) + 1;
    size_t total = sizeof(Elf64_Nhdr) + align_up(owner_size, 4) + align_up(size, 4);
    uint8_t *note = allocate(total);
    uint8_t *next = write_number(format, note, 4, owner_size);
    next = write_number(format, next, 4, size);
    next = write_number(format, next, 4, type);
    memcpy(next, owner, owner_size);
    memcpy(next + align_up(owner_size, 4), description, size);
    fill_with_bytes(program, which, note, total);
}

size_t build_id_size(const struct options *options)
{
    switch (options->build_id) {
    case BUILD_ID_FAST:
    case BUILD_ID_SHA1:
        return 20;
    case BUILD_ID_MD5:
    case BUILD_ID_UUID:
        return 16;
    case BUILD_ID_GIVEN:
        return strlen(options->given_build_id) / 2;
    case BUILD_ID_NONE:
        break;
    }
    return 0;
}

/* A sandbox may forbid getrandom, and a chroot may lack /dev/urandom, so try both. */
static bool read_random_bytes(uint8_t *bytes, size_t size)
{
    if (getrandom(bytes, size, 0) == (ssize_t)size)
        return true;
    int device = open("/dev/urandom", O_RDONLY | O_CLOEXEC);
    return device >= 0 && read(device, bytes, size) == (ssize_t)size && close(device) == 0;
}

static void add_build_id(const struct layout *layout, struct program *program)
{
    const struct options *options = layout->program->options;
    size_t size = build_id_size(options);
    uint8_t *id = allocate(size);
    if (options->build_id == BUILD_ID_UUID && !read_random_bytes(id, size))
        fatal("cannot make a random build id: %s", strerror(errno));
    for (size_t i = 0; options->build_id == BUILD_ID_GIVEN && i < size; i++)
        id[i] = strtoul(copy_text(options->given_build_id + 2 * i, 2), NULL, 16);
    fill_with_note(program, SYNTHETIC_BUILD_ID, "GNU", NT_GNU_BUILD_ID, id, size);
}

/* Compiler drivers pass --build-id by default. In a raw binary image the note is of no use unless a script
 * places it. */
static bool has_place_for_build_id(const struct layout *layout)
{
    const struct output_section *holder = output_of(layout, synthetic_id(SYNTHETIC_BUILD_ID));
    return !layout->raw_image || (holder && holder->description);
}

/* Android's loader reads this in static programs, and the dynamic tags in others. */
static void add_memory_tagging_note(struct program *program)
{
    enum {
        NOTE_TYPE = 4,
        TAGS_HEAP = 4,
        TAGS_STACK = 8
    };
    const struct memory_tagging_options *wanted = &program->options->memory_tagging;
    if (wanted->mode == TAG_CHECKS_NONE) {
        if (wanted->heap || wanted->stack)
            report_warning(
                "--android-memtag-heap and --android-memtag-stack do nothing without --android-memtag-mode");
    } else if (!program->target->memory_tagging) {
        report_error("--android-memtag-mode does not apply to %s", program->target->format_name);
    } else if (program->options->kind != OUTPUT_RELOCATABLE) {
        uint8_t word[4];
        write_number(program->target->format, word, sizeof word,
                     wanted->mode | (wanted->heap ? TAGS_HEAP : 0) | (wanted->stack ? TAGS_STACK : 0));
        fill_with_note(program, SYNTHETIC_MEMORY_TAGGING, "Android", NOTE_TYPE, word, sizeof word);
    }
}

void add_identity_notes(const struct layout *layout, struct program *program)
{
    const struct options *options = layout->program->options;
    fill_with_bytes(program, SYNTHETIC_COMMENT, PACKAGE_STRING, sizeof PACKAGE_STRING);
    if (options->build_id != BUILD_ID_NONE && has_place_for_build_id(layout))
        add_build_id(layout, program);
    add_memory_tagging_note(program);
    const char *package = options->package_metadata;
    if (package && *package)
        fill_with_note(program, SYNTHETIC_PACKAGE, "FDO", NT_FDO_PACKAGING_METADATA, package,
                       strlen(package) + 1);
}

static void check_library_needs(struct processor_needs *needs, const struct target *target,
                                const struct library *library)
{
    struct object_description description = { .name = library->path, .file = &library->file };
    for (uint32_t i = 1; i < library->file.section_count; i++) {
        if (library->file.sections[i].type == target->attributes_type)
            description.attributes_section = i;
    }
    target->check_library_needs(needs, &description);
}

void merge_processor_needs(struct processor_needs *needs, struct program *program)
{
    *needs = (struct processor_needs){ .options = &program->options->processor,
                                       .is_relocatable = program->options->kind == OUTPUT_RELOCATABLE,
                                       .errata = program->options->errata,
                                       .machine = program->target->machine };
    program->processor = needs;
    if (!program->target->merge_processor_needs)
        return;
    FOR_EACH(object, &program->objects) {
        const struct object *source = object->source;
        if (!is_compiled_object(object))
            continue;
        struct object_description description = { object_name(source), &source->file, &source->table,
                                                  &source->processor_symbols, object->attributes };
        program->target->merge_processor_needs(needs, &description);
        needs->objects_seen++;
    }
    for (size_t i = 0; program->target->check_library_needs && i < program->libraries.count; i++)
        check_library_needs(needs, program->target, program->libraries.items[i]);
    if (program->target->conclude_processor_needs)
        program->target->conclude_processor_needs(needs);
    fill_target_sections(program, needs);
}
