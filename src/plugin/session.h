/* The state behind the plugin interface, whose calls carry no context. */
#pragma once

#include "plugin/plugins.h"
#include "read/reopen.h"

#include <plugin-api.h>

/* The handle that a plugin gets for a file. */
struct plugin_file {
    struct object *object;
    struct ld_plugin_input_file description;
    bool claimed;
    VECTOR(struct ld_plugin_symbol) symbols;
};

struct plugin {
    const struct plugin_option *option;
    bool loaded;
    ld_plugin_claim_file_handler claim_file;
    ld_plugin_all_symbols_read_handler all_symbols_read;
    ld_plugin_new_input_handler new_input;
    ld_plugin_cleanup_handler cleanup;
};

struct plugin_session {
    const struct options *options;
    VECTOR(struct plugin) plugins;
    struct plugin *loading;
    VECTOR(struct plugin_file *) claimed_files;

    /* From when all symbols are read. */
    struct program *program;
    bool *used_outside_ir;   /* By symbol id. */
    struct string_map ranks; /* From a claimed object's address to its linked_object. */
    VECTOR(struct added_input) added;
    string_vector extra_directories;
};

extern struct plugin_session plugin_session;

void load_plugin(struct plugin *plugin);

/* Gives a claimed file a symbol table like an ELF object's. */
void adopt_plugin_symbols(struct plugin_file *file);

void prepare_resolutions(struct program *program);

/* `version` is that of the get_symbols call, from 1 to 3. */
enum ld_plugin_status tell_resolutions(const struct plugin_file *file, int count,
                                       struct ld_plugin_symbol *symbols, int version);

void close_for_plugins(struct plugin_file *file);

typedef VECTOR(struct ld_plugin_tv) transfer_vector;
#define OFFER_CALL(vector, tag, member, function) \
    PUSH(vector, (struct ld_plugin_tv){ tag, { .member = (function) } })

/* The calls that inspect and order sections. */
void offer_section_calls(transfer_vector *calls);
