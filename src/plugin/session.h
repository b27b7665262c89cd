/* The state behind the plugin interface. It is global, because a plugin's calls carry no context. */
#pragma once

#include "read/reopen.h"
#include "symbols/program.h"

#include <plugin-api.h>

/* The handle that a plugin gets for a file. */
struct plugin_file {
    struct object *object;
    struct ld_plugin_input_file description;
    const struct plugin *claimer; /* The plugin that has claimed the file, or NULL. */
    VECTOR(struct ld_plugin_symbol) symbols;
    struct object *plain_part;          /* The object in its .gnu_object_only section, or NULL. */
    const struct linked_object *linked; /* NULL for a member that was claimed and then not needed. */
    uint32_t batch;                     /* See batches.h. */
};

typedef VECTOR(struct plugin_file *) plugin_file_vector;

struct plugin {
    const struct plugin_option *option;
    void *library;   /* NULL until it is loaded. */
    bool needs_copy; /* Closing did not unload it, as is the rule with musl. Only a copy starts afresh. */
    ld_plugin_claim_file_handler claim_file;
    ld_plugin_all_symbols_read_handler all_symbols_read;
    ld_plugin_new_input_handler new_input;
    ld_plugin_cleanup_handler cleanup;
};

struct plugin_session {
    const struct options *options;
    VECTOR(struct plugin) plugins;
    struct plugin *loading;
    plugin_file_vector offered_files;
    bool has_claimed;

    /* These are set once all symbols are read. */
    struct program *program;
    bool *used_outside_ir;              /* By symbol id. */
    struct plugin_file **files_by_rank; /* NULL for an object that is not claimed. */
    VECTOR(struct added_input) added;
    string_vector extra_directories;
};

extern struct plugin_session plugin_session;

static inline bool is_plugin_reference(const struct ld_plugin_symbol *symbol)
{
    return symbol->def == LDPK_UNDEF || symbol->def == LDPK_WEAKUNDEF;
}

static inline bool is_compiled_together(const struct plugin_file *left, const struct plugin_file *right)
{
    return left->claimer == right->claimer && left->batch == right->batch;
}

typedef VECTOR(struct ld_plugin_tv) transfer_vector;
#define OFFER_CALL(vector, tag, member, function) \
    PUSH(vector, (struct ld_plugin_tv){ tag, { .member = (function) } })
