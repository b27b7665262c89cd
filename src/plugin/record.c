/* A plugin affects the link in two ways: it claims files and lists their symbols, and later it adds inputs.
 * The record holds both, as a row of terminated strings. The objects that were compiled are in the archive
 * anyway, as files that the link read.
 *
 *     claim  OFFSET:PATH  COUNT   and for each symbol:  NAME  VERSION  COMDAT-KEY  KIND  TYPE  VISIBILITY
 * SIZE file  PATH library  NAME directory  PATH */
#include "plugin/record.h"

#include "elf/cursor.h"
#include "plugin/session.h"
#include "plugin/symbols.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

/* A plugin's hooks get no context. */
static struct string_map claims;

static const char *key_of(const struct plugin_file *file)
{
    return format_text("%" PRIu64 ":%s", (uint64_t)file->description.offset, file->description.name);
}

static void add_number(char_vector *record, uint64_t number)
{
    append_string(record, format_text("%" PRIu64, number));
}

static void record_claim(char_vector *record, const struct plugin_file *file)
{
    append_string(record, "claim");
    append_string(record, key_of(file));
    add_number(record, file->symbols.count);
    FOR_EACH(symbol, &file->symbols) {
        append_string(record, symbol->name);
        append_string(record, symbol->version ? symbol->version : "");
        append_string(record, symbol->comdat_key ? symbol->comdat_key : "");
        add_number(record, (uint8_t)symbol->def);
        add_number(record, (uint8_t)symbol->symbol_type);
        add_number(record, symbol->visibility);
        add_number(record, symbol->size);
    }
}

char_vector record_plugins(void)
{
    char_vector record = { 0 };
    if (!plugin_session.has_claimed)
        return record;
    FOR_EACH(file, &plugin_session.offered_files) {
        if ((*file)->claimer)
            record_claim(&record, *file);
    }
    FOR_EACH(added, &plugin_session.added) {
        append_string(&record, added->is_library ? "library" : "file");
        append_string(&record, added->name);
    }
    FOR_EACH(directory, &plugin_session.extra_directories) {
        append_string(&record, "directory");
        append_string(&record, *directory);
    }
    return record;
}

static uint64_t take_number(struct cursor *record)
{
    return strtoull(cursor_string(record), NULL, 10);
}

static void read_claim(struct cursor *record, const char *key)
{
    struct plugin_file *claim = NEW(struct plugin_file);
    for (uint64_t left = take_number(record); left > 0 && !record->overrun; left--) {
        struct ld_plugin_symbol symbol = { .name = (char *)cursor_string(record) };
        symbol.version = (char *)cursor_string(record);
        symbol.comdat_key = (char *)cursor_string(record);
        symbol.def = (char)take_number(record);
        symbol.symbol_type = (char)take_number(record);
        symbol.visibility = (int)take_number(record);
        symbol.size = take_number(record);
        PUSH(&claim->symbols, symbol);
    }
    *string_map_slot(&claims, key, strlen(key)) = claim;
}

static enum ld_plugin_status claim_as_recorded(const struct ld_plugin_input_file *description, int *claimed)
{
    struct plugin_file *file = description->handle;
    const char *key = key_of(file);
    const struct plugin_file *claim = string_map_find(&claims, key, strlen(key));
    *claimed = claim != NULL;
    if (claim)
        file->symbols = claim->symbols;
    return LDPS_OK;
}

/* The linker settles what is exported as it answers, so it is asked as the real plugin asked it. */
static enum ld_plugin_status ask_for_resolutions(void)
{
    const int latest_version = 3;
    FOR_EACH(file, &plugin_session.offered_files)
        tell_resolutions(*file, (int)(*file)->symbols.count, (*file)->symbols.items, latest_version);
    return LDPS_OK;
}

void load_recorded_plugin(struct plugin *plugin)
{
    const char *path = plugin->option->path;
    const struct mapped_file *file = map_file(path);
    if (!file)
        fatal("cannot open %s: %s", path, strerror(errno));
    for (struct cursor record = cursor_over(file->bytes, file->size, false); cursor_remaining(&record);) {
        const char *kind = cursor_string(&record);
        const char *name = cursor_string(&record);
        bool is_library = text_equals(kind, "library");
        if (text_equals(kind, "claim"))
            read_claim(&record, name);
        else if (is_library || text_equals(kind, "file"))
            PUSH(&plugin_session.added, (struct added_input){ .name = name, .is_library = is_library });
        else if (text_equals(kind, "directory"))
            PUSH(&plugin_session.extra_directories, name);
        else
            record.overrun = true;
        if (record.overrun)
            fatal("%s is not a record that --reproduce wrote", path);
    }
    plugin->library = &claims;
    plugin->claim_file = claim_as_recorded;
    plugin->all_symbols_read = ask_for_resolutions;
}
