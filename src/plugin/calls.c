/* Loads a plugin, and answers its calls. */

#include "plugin/calls.h"

#include "base/static_build.h"
#include "plugin/plugins.h"
#include "plugin/section_calls.h"
#include "plugin/symbols.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    GOLD_VERSION = 116
};

#define DEFINE_REGISTRATION(hook) \
    static enum ld_plugin_status register_##hook(ld_plugin_##hook##_handler handler) \
    { \
        if (!plugin_session.loading) \
            return LDPS_ERR; \
        plugin_session.loading->hook = handler; \
        return LDPS_OK; \
    }

DEFINE_REGISTRATION(claim_file)
DEFINE_REGISTRATION(all_symbols_read)
DEFINE_REGISTRATION(new_input)
DEFINE_REGISTRATION(cleanup)

static enum ld_plugin_status message(int level, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_text_from_list(format, arguments);
    va_end(arguments);
    if (level == LDPL_FATAL) {
        finish_plugins();
        fatal("%s", text);
    }
    report(level == LDPL_INFO      ? SEVERITY_NOTE
           : level == LDPL_WARNING ? SEVERITY_WARNING
                                   : SEVERITY_ERROR,
           "%s", text);
    diagnostics_flush(); /* The plugin may exit without returning. */
    return LDPS_OK;
}

static enum ld_plugin_status add_symbols(void *handle, int count, const struct ld_plugin_symbol *symbols)
{
    struct plugin_file *file = handle;
    for (int i = 0; i < count; i++) {
        struct ld_plugin_symbol symbol = symbols[i];
        symbol.name = copy_or_null(symbol.name ? symbol.name : "");
        symbol.version = copy_or_null(symbol.version);
        symbol.comdat_key = copy_or_null(symbol.comdat_key);
        PUSH(&file->symbols, symbol);
    }
    return LDPS_OK;
}

static enum ld_plugin_status get_symbols_1(const void *handle, int count, struct ld_plugin_symbol *symbols)
{
    return tell_resolutions(handle, count, symbols, 1);
}

static enum ld_plugin_status get_symbols_2(const void *handle, int count, struct ld_plugin_symbol *symbols)
{
    return tell_resolutions(handle, count, symbols, 2);
}

static enum ld_plugin_status get_symbols_3(const void *handle, int count, struct ld_plugin_symbol *symbols)
{
    return tell_resolutions(handle, count, symbols, 3);
}

static enum ld_plugin_status get_input_file(const void *handle, struct ld_plugin_input_file *description)
{
    struct plugin_file *file = (struct plugin_file *)handle;
    if (file->description.fd < 0)
        file->description.fd = open(file->description.name, O_RDONLY | O_CLOEXEC);
    *description = file->description;
    return description->fd < 0 ? LDPS_ERR : LDPS_OK;
}

static enum ld_plugin_status release_input_file(const void *handle)
{
    close_for_plugins((struct plugin_file *)handle);
    return LDPS_OK;
}

static enum ld_plugin_status get_view(const void *handle, const void **view)
{
    *view = ((const struct plugin_file *)handle)->object->source.bytes;
    return LDPS_OK;
}

static enum ld_plugin_status add_input_file(const char *path)
{
    PUSH(&plugin_session.added, (struct added_input){ .name = copy_or_null(path) });
    return LDPS_OK;
}

static enum ld_plugin_status add_input_library(const char *name)
{
    PUSH(&plugin_session.added, (struct added_input){ .name = copy_or_null(name), .is_library = true });
    return LDPS_OK;
}

static enum ld_plugin_status set_extra_library_path(const char *path)
{
    PUSH(&plugin_session.extra_directories, copy_or_null(path));
    return LDPS_OK;
}

static enum ld_plugin_status get_wrap_symbols(uint64_t *count, const char ***names)
{
    *count = plugin_session.options->wrapped.count;
    *names = plugin_session.options->wrapped.items;
    return LDPS_OK;
}

static void describe_link(transfer_vector *calls, const struct plugin *plugin)
{
    static const enum ld_plugin_output_file_type kinds[] = {
        [OUTPUT_EXECUTABLE] = LDPO_EXEC,
        [OUTPUT_PIE] = LDPO_PIE,
        [OUTPUT_SHARED] = LDPO_DYN,
        [OUTPUT_RELOCATABLE] = LDPO_REL,
    };
    const struct options *options = plugin_session.options;
    OFFER_CALL(calls, LDPT_MESSAGE, tv_message,
               message); /* This comes first, so that a plugin can complain about the rest. */
    OFFER_CALL(calls, LDPT_API_VERSION, tv_val, LD_PLUGIN_API_VERSION);
    OFFER_CALL(calls, LDPT_GOLD_VERSION, tv_val, GOLD_VERSION);
    OFFER_CALL(calls, LDPT_LINKER_OUTPUT, tv_val, kinds[options->kind]);
    OFFER_CALL(calls, LDPT_OUTPUT_NAME, tv_string, options->output ? options->output : "a.out");
    FOR_EACH(argument, &plugin->option->arguments)
        OFFER_CALL(calls, LDPT_OPTION, tv_string, *argument);
    /* These come last, so that they override what the compiler driver has chosen. */
    for (size_t i = 0; is_llvm_plugin(plugin) && i < options->llvm_arguments.count; i++)
        OFFER_CALL(calls, LDPT_OPTION, tv_string, options->llvm_arguments.items[i]);
}

static void offer_calls(transfer_vector *calls)
{
    OFFER_CALL(calls, LDPT_REGISTER_CLAIM_FILE_HOOK, tv_register_claim_file, register_claim_file);
    OFFER_CALL(calls, LDPT_REGISTER_ALL_SYMBOLS_READ_HOOK, tv_register_all_symbols_read,
               register_all_symbols_read);
    OFFER_CALL(calls, LDPT_REGISTER_NEW_INPUT_HOOK, tv_register_new_input, register_new_input);
    OFFER_CALL(calls, LDPT_REGISTER_CLEANUP_HOOK, tv_register_cleanup, register_cleanup);
    OFFER_CALL(calls, LDPT_ADD_SYMBOLS, tv_add_symbols, add_symbols);
    OFFER_CALL(calls, LDPT_ADD_SYMBOLS_V2, tv_add_symbols, add_symbols);
    OFFER_CALL(calls, LDPT_GET_SYMBOLS, tv_get_symbols, get_symbols_1);
    OFFER_CALL(calls, LDPT_GET_SYMBOLS_V2, tv_get_symbols, get_symbols_2);
    OFFER_CALL(calls, LDPT_GET_SYMBOLS_V3, tv_get_symbols, get_symbols_3);
    OFFER_CALL(calls, LDPT_GET_INPUT_FILE, tv_get_input_file, get_input_file);
    OFFER_CALL(calls, LDPT_RELEASE_INPUT_FILE, tv_release_input_file, release_input_file);
    OFFER_CALL(calls, LDPT_GET_VIEW, tv_get_view, get_view);
    OFFER_CALL(calls, LDPT_ADD_INPUT_FILE, tv_add_input_file, add_input_file);
    OFFER_CALL(calls, LDPT_ADD_INPUT_LIBRARY, tv_add_input_library, add_input_library);
    OFFER_CALL(calls, LDPT_SET_EXTRA_LIBRARY_PATH, tv_set_extra_library_path, set_extra_library_path);
    OFFER_CALL(calls, LDPT_GET_WRAP_SYMBOLS, tv_get_wrap_symbols, get_wrap_symbols);
}

/* Returns the path of a copy in memory, which lasts as long as the process. */
static const char *copy_library(const char *path)
{
    const struct mapped_file *file = map_unlisted_file(path);
    int copy = file ? memfd_create("plugin", MFD_CLOEXEC) : -1;
    if (copy < 0 || write(copy, file->bytes, file->size) != (ssize_t)file->size)
        fatal("cannot restart plugin %s, as --wrap or an assignment to one of its symbols requires\n"
              "  hint: compile the file that defines the symbol with -fno-lto",
              path);
    return format_text("/proc/self/fd/%d", copy);
}

void load_plugin(struct plugin *plugin)
{
    const char *path = plugin->option->path;
    if (is_static_build())
        fatal("cannot load plugin %s\n  hint: %s", path, STATIC_BUILD_HINT);
    void *library = plugin->library = dlopen(plugin->needs_copy ? copy_library(path) : path, RTLD_NOW);
    ld_plugin_onload onload = library ? (ld_plugin_onload)dlsym(library, "onload") : NULL;
    if (!onload)
        fatal("cannot load plugin %s: %s", path, dlerror());
    transfer_vector calls = { 0 };
    describe_link(&calls, plugin);
    offer_calls(&calls);
    offer_section_calls(&calls);
    OFFER_CALL(&calls, LDPT_NULL, tv_val, 0);
    plugin_session.loading = plugin;
    if (onload(calls.items) != LDPS_OK)
        fatal("plugin %s failed to start", path);
    plugin_session.loading = NULL;
}

void clean_up_plugin(struct plugin *plugin)
{
    ld_plugin_cleanup_handler cleanup = plugin->cleanup;
    plugin->cleanup = NULL;
    if (cleanup && cleanup() != LDPS_OK)
        report_warning("plugin %s could not clean up", plugin->option->path);
}

void unload_plugin(struct plugin *plugin)
{
    clean_up_plugin(plugin);
    dlclose(plugin->library);
    *plugin = (struct plugin){ .option = plugin->option };
    plugin->needs_copy = dlopen(plugin->option->path, RTLD_NOW | RTLD_NOLOAD);
}
