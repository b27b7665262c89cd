#include "targets/riscv_isa.h"

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/numbers.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>

static const char digits[] = "0123456789";
/* The canonical order of single letters, from the naming conventions of the ISA manual. */
static const char letter_order[] = "iemafdqlcbkjtpvnh";
/* A longer name starts with one of these, and they come in this order. */
static const char long_prefixes[] = "zsx";

/* The first of each pair uses encodings or registers in a way that the second rules out. */
static const char *const conflicts[][2] = {
    { "e", "i" },
    { "zfinx", "f" },
};

static struct riscv_extension *find_extension(const struct riscv_isa *isa, const char *name)
{
    return string_map_find(&isa->by_name, name, strlen(name));
}

/* Reads "2", "2p1" or nothing, and returns what follows. */
static const char *read_version(struct riscv_extension *extension, const char *text)
{
    if (!isdigit((unsigned char)*text))
        return text;
    char *end;
    extension->has_version = true;
    extension->major = strtoul(text, &end, 10);
    if (end[0] == 'p' && isdigit((unsigned char)end[1]))
        extension->minor = strtoul(end + 1, &end, 10);
    return end;
}

static size_t without_last_digits(const char *text, size_t length)
{
    while (length > 0 && strchr(digits, text[length - 1]))
        length--;
    return length;
}

/* A long name may hold digits, as in zve32x1p0, so its version is found from the end. */
static size_t length_of_name(const char *text)
{
    if (!strchr(long_prefixes, *text))
        return 1;
    size_t whole = strcspn(text, "_");
    size_t length = without_last_digits(text, whole);
    bool has_minor =
        length < whole && text[length - 1] == 'p' && without_last_digits(text, length - 1) < length - 1;
    return has_minor ? without_last_digits(text, length - 1) : length;
}

static void check_conflicts(const struct riscv_isa *isa, const struct riscv_extension *added)
{
    for (size_t i = 0; i < ARRAY_LENGTH(conflicts); i++) {
        const struct riscv_extension *first = find_extension(isa, conflicts[i][0]);
        const struct riscv_extension *second = find_extension(isa, conflicts[i][1]);
        const struct riscv_extension *other = added == first ? second : added == second ? first : NULL;
        if (other)
            report_error("%s: its instruction set has '%s', which cannot be combined with '%s' in %s",
                         added->file, added->name, other->name, other->file);
    }
}

static void add_extension(struct riscv_isa *isa, struct riscv_extension extension)
{
    struct riscv_extension *known = find_extension(isa, extension.name);
    if (!known) {
        known = copy_of(&extension, sizeof extension);
        *string_map_slot(&isa->by_name, known->name, strlen(known->name)) = known;
        PUSH(&isa->extensions, known);
        check_conflicts(isa, known);
    } else if (!known->has_version || extension.major > known->major
               || (extension.major == known->major && extension.minor > known->minor)) {
        extension.file = known->file;
        *known = extension;
    }
}

void riscv_merge_isa(struct riscv_isa *isa, const char *name, unsigned bits, const char *file)
{
    const char *prefix = format_text("rv%u", bits);
    bool is_valid = starts_with(name, prefix) && name[strlen(prefix)] && strchr("ieg", name[strlen(prefix)]);
    for (const char *next = name + strnlen(name, strlen(prefix)); is_valid && *next;
         next += strspn(next, "_")) {
        is_valid = islower((unsigned char)*next);
        size_t length = length_of_name(next);
        struct riscv_extension extension = { .name = format_text("%.*s", (int)length, next), .file = file };
        next = read_version(&extension, next + length);
        if (text_equals(extension.name, "g"))
            riscv_merge_isa(isa, join_texts(prefix, "imafd_zicsr_zifencei"), bits, file);
        else if (is_valid)
            add_extension(isa, extension);
    }
    if (!is_valid)
        report_error("%s: '%s' in its attributes is not the name of an RV%u instruction set", file, name,
                     bits);
}

static size_t rank_of_letter(char letter)
{
    return strchrnul(letter_order, letter) - letter_order;
}

/* Names that start with z go by their second letter, which says what they extend. */
static size_t rank_of(const char *name)
{
    if (!name[1])
        return rank_of_letter(name[0]);
    size_t group = 1 + (strchr(long_prefixes, name[0]) - long_prefixes);
    return group * sizeof letter_order + (name[0] == 'z' ? rank_of_letter(name[1]) : 0);
}

static int compare_extensions(const void *left, const void *right)
{
    const char *one = (*(struct riscv_extension *const *)left)->name;
    const char *other = (*(struct riscv_extension *const *)right)->name;
    if (rank_of(one) != rank_of(other))
        return rank_of(one) < rank_of(other) ? -1 : 1;
    return strcmp(one, other);
}

const char *riscv_isa_name(struct riscv_isa *isa, unsigned bits)
{
    if (isa->extensions.count == 0)
        return NULL;
    qsort(isa->extensions.items, isa->extensions.count, sizeof(struct riscv_extension *), compare_extensions);
    char_vector name = { 0 };
    FOR_EACH(place, &isa->extensions) {
        const struct riscv_extension *extension = *place;
        const char *version =
            extension->has_version ? format_text("%lup%lu", extension->major, extension->minor) : "";
        append_string(&name, format_text("%s%s%s", name.count ? "_" : "", extension->name, version));
        name.count--; /* The next part replaces the terminator. */
    }
    return format_text("rv%u%s", bits, name.items);
}
