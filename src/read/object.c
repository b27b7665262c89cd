/* Reads an object's section headers and section groups (COMDAT). */
#include "read/object.h"

#include "base/arena.h"
#include "base/static_build.h"

enum {
    MAX_GROUPS = (1 << 25) - 1,
    SHT_LLVM_DEPENDENT_LIBRARIES = 0x6fff4c04,
};

const char not_an_elf_object[] = "not an ELF object";

const char *object_name(const struct object *object)
{
    return object->member_name ? format_text("%s(%s)", object->path, object->member_name) : object->path;
}

bool is_llvm_bitcode(const uint8_t *bytes, size_t size)
{
    return size >= 4 && (memcmp(bytes, "BC\xc0\xde", 4) == 0 || memcmp(bytes, "\xde\xc0\x17\x0b", 4) == 0);
}

const char *check_target(const struct elf_file *file, const struct target *target)
{
    const struct target *own = target_of_file(file);
    if (links_with(own, target))
        return NULL;
    if (own)
        return format_text("incompatible target: the file is %s, but the output is %s", own->format_name,
                           target->format_name);
    return format_text("incompatible target: the file is for ELF machine %u (%u-bit), but the output is %s",
                       file->header->machine, 8 * file->format->word_size, target->format_name);
}

static void make_room_for_groups(struct object *object)
{
    size_t count = 0;
    for (uint32_t i = 0; i < object->file.section_count; i++)
        count += object->file.sections[i].type == SHT_GROUP;
    RESERVE(&object->groups, count);
    object->section_groups = NEW_ARRAY(uint32_t, object->file.section_count);
}

static const char *add_group(struct object *object, uint32_t section)
{
    if (!object->section_groups)
        make_room_for_groups(object);
    PUSH(&object->groups, (struct group){ .section = section });
    return object->groups.count > MAX_GROUPS ? format_text("more than %d section groups", MAX_GROUPS) : NULL;
}

static const char *read_group(struct object *object, uint32_t index)
{
    const struct elf_file *file = &object->file;
    uint64_t size = file->sections[index].size;
    if (size < 4 || size % 4)
        return format_text("group section %u has an impossible size", index);
    const char *problem = add_group(object, index);
    const uint8_t *words = elf_section_contents(file, index);
    for (uint64_t offset = 4; offset < size && !problem; offset += 4) {
        uint32_t member = read_number(file->format, words + offset, 4);
        if (member == 0 || member >= file->section_count || object->section_groups[member])
            return format_text("group section %u names section %u, which is absent or already grouped", index,
                               member);
        object->section_groups[member] = object->groups.count;
    }
    return problem;
}

static const char *count_contents(struct object *object, uint32_t index)
{
    const struct elf_file *file = &object->file;
    object->content_count++;
    uint32_t group = object->section_groups ? object->section_groups[index] : 0;
    const char *name = group ? "" : elf_section_name(file, index);
    bool is_gnu = name[0] == '.' && name[1] == 'g' && name[2] == 'n';
    object->holds_ir |= is_gnu && (starts_with(name, ".gnu.lto_") || starts_with(name, ".gnu.offload_lto_"));
    object->holds_ir |= name[0] == '.' && name[1] == 'l' && text_equals(name, ".llvm.lto");
    if (is_gnu && text_equals(name, ".gnu_object_only") && file->sections[index].type != SHT_NOBITS)
        object->plain_part = index;
    if (is_gnu && starts_with(name, ".gnu.linkonce.")) {
        const char *problem = add_group(object, index);
        if (problem)
            return problem;
        group = object->section_groups[index] = object->groups.count;
    }
    if (group)
        object->groups.items[group - 1].content_count++;
    return NULL;
}

static const char *read_section_header(struct object *object, uint32_t index)
{
    const struct elf_file *file = &object->file;
    const char *problem = elf_check_section(file, index);
    if (problem)
        return problem;
    switch (file->sections[index].type) {
    case SHT_GROUP:
        return read_group(object, index);
    case SHT_SYMTAB:
        return object->table.count ? "more than one symbol table"
                                   : elf_read_symbols(file, index, &object->table);
    case SHT_SYMTAB_SHNDX:
        object->table.large_section_indexes = elf_section_contents(file, index);
        object->table.large_section_index_count = file->sections[index].size / 4;
        return NULL;
    case SHT_LLVM_DEPENDENT_LIBRARIES:
        if (!object->dependent_libraries)
            object->dependent_libraries = index;
        return count_contents(object, index);
    default:
        return may_hold_contents(&file->sections[index]) ? count_contents(object, index) : NULL;
    }
}

/* For --just-symbols of a relocatable object: adds to each symbol the address that a script may have given
 * its section. */
static void make_values_absolute(struct object *object)
{
    struct elf_symbol *symbols = copy_of(object->table.symbols, object->table.count * sizeof *symbols);
    for (uint32_t i = 0; i < object->table.count; i++) {
        uint32_t section = elf_symbol_section(&object->file, &object->table, i);
        symbols[i].value +=
            section && section < object->file.section_count ? object->file.sections[section].address : 0;
    }
    object->table.symbols = symbols;
}

static const char *describe_unclaimed(const char *contents, const char *hint)
{
    return format_text("the object holds only %s, and no plugin has claimed it\n  hint: %s", contents,
                       is_static_build() ? STATIC_BUILD_HINT : hint);
}

static const char *read_headers(struct object *object, const struct target *target)
{
    const uint8_t *bytes = object->source.bytes;
    size_t size = object->source.size;
    object->holds_ir = is_llvm_bitcode(bytes, size);
    if (object->holds_ir)
        return describe_unclaimed("LLVM bitcode", "link through clang with -flto");
    if (size < SELFMAG || memcmp(bytes, ELFMAG, SELFMAG) != 0)
        return not_an_elf_object;
    struct elf_file *file = &object->file;
    const char *problem = elf_read_header(file, bytes, size);
    if (problem || (problem = check_target(file, target)))
        return problem;
    if (file->header->type != ET_REL && !object->only_symbols)
        return file->header->type == ET_EXEC ? "an executable cannot be an input"
                                             : "not a relocatable object";
    problem = elf_read_sections(file);
    for (uint32_t i = 1; i < file->section_count && !problem; i++)
        problem = read_section_header(object, i);
    if (!problem && object->only_symbols && file->header->type == ET_REL)
        make_values_absolute(object);
    return problem;
}

void read_object_headers(struct object *object, const struct target *target)
{
    if (object->table.count)
        return; /* They were read early, or for a plugin. */
    if (!object->damage)
        object->damage = read_headers(object, target);
    if (object->damage || object->table.count == 0) {
        static const struct elf_symbol null_symbol;
        object->table = (struct symbol_table){
            .symbols = &null_symbol, .count = 1, .first_global = 1, .names = { "", 1 }
        };
    }
}

bool offer_to_plugins(const struct file_claimer *claimer, struct object *object)
{
    if (!claimer || object->offered || !object->source.container || object->only_symbols || object->only_data)
        return false;
    object->offered = true;
    return (object->holds_ir || claimer->wants_every_file) && claimer->offer(object);
}

const char *object_problem(const struct object *object, const struct options *options)
{
    if (!object->damage && object->holds_only_ir && options->kind != OUTPUT_RELOCATABLE)
        return describe_unclaimed("GCC's LTO bytecode",
                                  "link through gcc, or compile with -ffat-lto-objects");
    return object->damage;
}
