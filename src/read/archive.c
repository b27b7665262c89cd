/* Parses the ar format: member headers, long names and the symbol index. */
#include "read/archive.h"

#include "base/arena.h"
#include "base/scheduler.h"
#include "base/string_map.h"

#include <ar.h>
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>

#define THIN_MAGIC "!<thin>\n"

struct entry {
    const char *name_field;
    uint64_t data;
    uint64_t size;
    uint64_t next;
};

bool is_archive(const struct mapped_file *file)
{
    return file->size >= SARMAG
           && (memcmp(file->bytes, ARMAG, SARMAG) == 0 || memcmp(file->bytes, THIN_MAGIC, SARMAG) == 0);
}

/* Reads the digits at `*text`, and moves past them. False if there are none. */
static bool take_decimal(const char **text, const char *end, uint64_t *value)
{
    const char *start = *text;
    for (*value = 0; *text < end && isdigit((unsigned char)**text); (*text)++)
        *value = *value * 10 + (uint64_t)(**text - '0');
    return *text > start;
}

/* Whether the entry is the symbol index or the table of long names. Their names start with a slash and a
 * non-digit, which no member's does. */
static bool is_table(const struct entry *entry)
{
    return entry->name_field[0] == '/' && !isdigit((unsigned char)entry->name_field[1]);
}

static const char *read_entry(const struct archive *archive, uint64_t offset, struct entry *entry)
{
    const struct mapped_file *file = archive->file;
    *entry = (struct entry){ .name_field = "" };
    if (!range_fits(offset, sizeof(struct ar_hdr), file->size))
        return format_text("the archive is truncated: no member header at offset %" PRIu64, offset);
    const struct ar_hdr *header = (const void *)(file->bytes + offset);
    const char *digits = header->ar_size;
    *entry = (struct entry){ .name_field = header->ar_name, .data = offset + sizeof *header };
    if (memcmp(header->ar_fmag, ARFMAG, 2) != 0 || !take_decimal(&digits, header->ar_fmag, &entry->size))
        return format_text("the member header at offset %" PRIu64 " is damaged", offset);
    uint64_t stored = archive->thin && !is_table(entry) ? 0 : entry->size;
    if (!range_fits(entry->data, stored, file->size))
        return format_text("the archive is truncated: the member at offset %" PRIu64 " runs past its end",
                           offset);
    entry->next = align_up(entry->data + stored, 2);
    return NULL;
}

static const char *find_index(struct archive *archive, const struct entry *entry, unsigned width)
{
    const uint8_t *bytes = archive->file->bytes + entry->data;
    uint64_t count = entry->size >= width ? load(bytes, width, true) : UINT64_MAX;
    if (count >= entry->size / width || count > INT32_MAX)
        return "the symbol index is truncated";
    archive->index_offsets = bytes + width;
    archive->index_width = width;
    archive->index_count = count;
    archive->index_text = (const char *)bytes + (count + 1) * width;
    archive->index_text_size = entry->size - (count + 1) * width;
    return NULL;
}

const char *open_archive(struct archive *archive, const struct mapped_file *file)
{
    archive->file = file;
    archive->thin = memcmp(file->bytes, THIN_MAGIC, SARMAG) == 0;
    archive->first_member = SARMAG;
    while (archive->first_member < file->size) {
        struct entry entry;
        const char *problem = read_entry(archive, archive->first_member, &entry);
        if (problem || !is_table(&entry))
            return problem;
        if (memcmp(entry.name_field, "/ ", 2) == 0) {
            problem = find_index(archive, &entry, 4);
        } else if (memcmp(entry.name_field, "/SYM64/", 7) == 0) {
            problem = find_index(archive, &entry, 8);
        } else if (entry.name_field[1] == '/') {
            archive->long_names = (const char *)file->bytes + entry.data;
            archive->long_names_size = entry.size;
        }
        if (problem)
            return problem;
        archive->first_member = entry.next;
    }
    return NULL;
}

static struct member *add_member(struct archive *archive, uint64_t offset)
{
    struct member *member = NEW(struct member);
    member->archive = archive;
    member->offset = offset;
    PUSH(&archive->members, member);
    return member;
}

const char *list_all_members(struct archive *archive)
{
    struct entry entry;
    for (uint64_t offset = archive->first_member; offset < archive->file->size; offset = entry.next) {
        const char *problem = read_entry(archive, offset, &entry);
        if (problem)
            return problem;
        if (!is_table(&entry) && memcmp(entry.name_field, "__.SYMDEF", 9) != 0)
            add_member(archive, offset);
    }
    return NULL;
}

/* Finds or adds the member at an offset. An index usually lists members in file order, so `by_offset` is
 * filled only once that turns out to be untrue. */
static struct member *member_at(struct archive *archive, struct string_map *by_offset, uint64_t offset)
{
    size_t count = archive->members.count;
    if (by_offset->count == 0 && (count == 0 || archive->members.items[count - 1]->offset < offset))
        return add_member(archive, offset);
    for (size_t i = by_offset->count; i < count; i++) {
        struct member *known = archive->members.items[i];
        *string_map_slot(by_offset, &known->offset, sizeof known->offset) = known;
    }
    struct member *member = string_map_find(by_offset, &offset, sizeof offset);
    return member ? member : add_member(archive, offset);
}

struct index_reader {
    struct offer *offers;
    const struct names *names;
    string_vector texts; /* For each task, where its first name starts in the index's text. */
};

static void name_offers(void *context, size_t begin, size_t end)
{
    const struct index_reader *reader = context;
    const char *text = reader->texts.items[begin / OFFERS_PER_TASK];
    struct name_batch batch = { .table = reader->names->table };
    for (struct offer *offer = reader->offers + begin; offer < reader->offers + end; offer++) {
        name_batch_add(&batch, name_key(text, offer->length, offer->has_version), &offer->name);
        text += offer->length + 1;
    }
    name_batch_flush(&batch);
}

const char *read_index(struct archive *archive, struct offer *offers, const struct names *names)
{
    const char *text = archive->index_text;
    const char *last_terminator = memrchr(text, '\0', archive->index_text_size);
    struct index_reader reader = { .offers = offers, .names = names };
    struct string_map by_offset = { 0 };
    struct member *member = NULL;
    for (size_t i = 0; i < archive->index_count; i++) {
        if (!last_terminator || text > last_terminator)
            return "the symbol index is truncated";
        if (i % OFFERS_PER_TASK == 0)
            PUSH(&reader.texts, text);
        uint64_t offset = load(archive->index_offsets + i * archive->index_width, archive->index_width, true);
        if (!member || member->offset != offset) {
            member = member_at(archive, &by_offset, offset);
            member->indexed = (struct indexed_names){ &offers[i], 0, text };
        }
        member->indexed.count++;
        __builtin_prefetch(text + LOOK_AHEAD);
        offers[i].member = member;
        offers[i].length = measure_name(text, &offers[i].has_version);
        text += offers[i].length + 1;
    }
    parallel_for_ranges(archive->index_count, OFFERS_PER_TASK, name_offers, &reader);
    return NULL;
}

static const char *name_before(const char *text, size_t limit, char terminator)
{
    const char *end = memchr(text, terminator, limit);
    size_t length = end ? (size_t)(end - text) : limit;
    while (length > 0 && (text[length - 1] == '/' || text[length - 1] == ' '))
        length--;
    return copy_text(text, length);
}

/* The name field is "name/", or "/OFFSET" into the long names, or BSD's "#1/LENGTH" with the name stored
 * before the data. In a thin archive, "/OFFSET:NESTED" means the member at offset NESTED in the archive of
 * that name. */
static const char *read_member_name(const struct archive *archive, struct entry *entry, uint64_t *nested)
{
    const size_t width = sizeof((struct ar_hdr *)NULL)->ar_name;
    const char *field = entry->name_field;
    const char *digits = field + (field[0] == '/' ? 1 : 3);
    uint64_t number;
    if (field[0] == '/') {
        if (!take_decimal(&digits, field + width, &number) || number >= archive->long_names_size)
            return NULL;
        if (*digits++ == ':')
            take_decimal(&digits, field + width, nested);
        return name_before(archive->long_names + number, archive->long_names_size - number, '\n');
    }
    if (archive->thin || memcmp(field, "#1/", 3) != 0 || !take_decimal(&digits, field + width, &number))
        return name_before(field, width, '/');
    if (number > entry->size)
        return NULL;
    entry->data += number;
    entry->size -= number;
    return name_before((const char *)archive->file->bytes + entry->data - number, number, '\0');
}

static const char *find_thin_contents(const struct archive *archive, uint64_t nested,
                                      struct member_contents *contents)
{
    const char *path = contents->name;
    if (path[0] != '/')
        path = format_text("%s/%s", directory_of(archive->file->path), path);
    const struct mapped_file *file = map_file(path);
    if (!file)
        return format_text("cannot read %s: %s", path, strerror(errno));
    contents->source = whole_file(file);
    if (!nested)
        return NULL;
    struct archive inner = { 0 };
    if (!is_archive(file) || open_archive(&inner, file) || inner.thin)
        return format_text("%s is not an ordinary archive", path);
    return find_member_contents(&inner, nested, contents);
}

const char *find_member_contents(const struct archive *archive, uint64_t offset,
                                 struct member_contents *contents)
{
    struct entry entry;
    const char *problem = read_entry(archive, offset, &entry);
    if (problem)
        return problem;
    uint64_t nested = 0;
    contents->name = read_member_name(archive, &entry, &nested);
    if (!contents->name)
        return format_text("the name of the member at offset %" PRIu64 " is damaged", offset);
    if (archive->thin)
        return find_thin_contents(archive, nested, contents);
    contents->source = (struct object_source){ archive->file, archive->file->bytes + entry.data, entry.size };
    return NULL;
}

void open_member(struct member *member, const struct target *target, const struct early_inputs *early)
{
    if (member->object)
        return; /* A plugin has claimed it. */
    struct member_contents contents = { 0 };
    const char *damage = NULL;
    if (member->loose)
        contents.source = whole_file(member->loose);
    else
        damage = find_member_contents(member->archive, member->offset, &contents);
    struct object *object = member->object = take_or_create_object(early, contents.source, target);
    object->path = member->loose ? member->loose->path : member->archive->file->path;
    object->member_name = contents.name;
    object->damage = damage;
    read_object_headers(object, target);
}
