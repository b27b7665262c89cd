#include "plugin/session.h"

#include "base/jobserver.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

struct plugin_session plugin_session;

/* gcc names its plugin in every link, and loading it would double the time of a small one. */
static bool is_only_for_ir(const struct plugin *plugin)
{
    const char *name = file_name_of(plugin->option->path);
    return starts_with(name, "liblto_plugin.so") || starts_with(name, "LLVMgold");
}

static bool can_be_reopened(const struct object *object)
{
    return object->source.container->is_regular;
}

static struct plugin_file *open_for_plugins(struct object *object)
{
    const struct mapped_file *container = object->source.container;
    struct plugin_file *file = NEW(struct plugin_file);
    file->object = object;
    file->description = (struct ld_plugin_input_file){
        .name = container->path,
        .fd = open(container->path, O_RDONLY | O_CLOEXEC),
        .offset = object->source.bytes - container->bytes,
        .filesize = (off_t)object->source.size,
        .handle = file,
    };
    if (file->description.fd < 0)
        fatal("cannot open %s for a plugin: %s", container->path, strerror(errno));
    return file;
}

void close_for_plugins(struct plugin_file *file)
{
    if (file->description.fd >= 0)
        close(file->description.fd);
    file->description.fd = -1;
}

static bool offer_file(struct object *object)
{
    if (!can_be_reopened(object)) {
        if (object->holds_ir)
            object->damage = "a plugin cannot read from a pipe or device\n  hint: save the input to a file";
        return false;
    }
    struct plugin_file *file = open_for_plugins(object);
    FOR_EACH(plugin, &plugin_session.plugins) {
        if (!plugin->loaded && object->holds_ir)
            load_plugin(plugin);
        int claimed = 0;
        if (plugin->claim_file && plugin->claim_file(&file->description, &claimed) != LDPS_OK)
            report_error("%s: plugin %s cannot read the file", object_name(object), plugin->option->path);
        file->claimed = claimed;
        if (claimed)
            break;
    }
    close_for_plugins(file);
    if (file->claimed) {
        adopt_plugin_symbols(file);
        PUSH(&plugin_session.claimed_files, file);
    }
    return file->claimed;
}

const struct file_claimer *start_plugins(const struct options *options)
{
    if (options->plugins.count == 0)
        return NULL;
    plugin_session.options = options;
    FOR_EACH(option, &options->plugins)
        PUSH(&plugin_session.plugins, (struct plugin){ .option = option });
    struct file_claimer *claimer = NEW(struct file_claimer);
    claimer->offer = offer_file;
    FOR_EACH(plugin, &plugin_session.plugins) {
        if (!is_only_for_ir(plugin)) {
            load_plugin(plugin);
            claimer->wants_every_file = true;
        }
    }
    return claimer;
}

/* The compiler would be told to drop one of the two, and the second link would not see them. */
static void report_duplicates_in_ir(const struct program *program)
{
    enum severity severity = program->options->output_despite_errors ? SEVERITY_WARNING : SEVERITY_ERROR;
    FOR_EACH(duplicate, &program->duplicates) {
        const struct symbol *symbol = &program->symbols[duplicate->symbol];
        const struct object *second = program->objects.items[duplicate->object].source;
        if (second->claimed || program->objects.items[symbol->file].source->claimed)
            report(severity, "duplicate symbol: %s\n  defined in %s\n  and in %s",
                   readable_name(program, duplicate->symbol), owner_name(program, symbol),
                   object_name(second));
    }
}

static void announce_new_input(struct object *object)
{
    FOR_EACH(plugin, &plugin_session.plugins) {
        if (!plugin->new_input || !can_be_reopened(object))
            continue;
        struct plugin_file *file = open_for_plugins(object);
        if (plugin->new_input(&file->description) != LDPS_OK)
            report_error("%s: plugin %s refuses the file", object_name(object), plugin->option->path);
        close_for_plugins(file);
    }
}

static struct inputs *start_over(const struct program *program)
{
    struct reopening reopening = {
        .old = program->inputs,
        .added = plugin_session.added.items,
        .added_count = plugin_session.added.count,
        .extra_directories = &plugin_session.extra_directories,
        .announce = announce_new_input,
    };
    FOR_EACH(object, &program->objects) {
        if (object->rank != INTERNAL_OBJECT)
            PUSH(&reopening.linked, (struct placed_object){ object->source, object->position });
    }
    return reopen_inputs(&reopening);
}

struct inputs *run_plugins(struct program *program)
{
    bool any_loaded = false;
    FOR_EACH(plugin, &plugin_session.plugins)
        any_loaded |= plugin->loaded;
    if (!any_loaded)
        return NULL;
    report_duplicates_in_ir(program);
    if (errors_reported())
        return NULL;
    prepare_resolutions(program);
    return_job_tokens(); /* The compiler takes its own. */
    FOR_EACH(plugin, &plugin_session.plugins) {
        if (plugin->all_symbols_read && plugin->all_symbols_read() != LDPS_OK)
            report_error("plugin %s failed", plugin->option->path);
    }
    bool changes_inputs = plugin_session.claimed_files.count || plugin_session.added.count;
    return changes_inputs && !errors_reported() ? start_over(program) : NULL;
}

void finish_plugins(void)
{
    FOR_EACH(plugin, &plugin_session.plugins) {
        ld_plugin_cleanup_handler cleanup = plugin->cleanup;
        plugin->cleanup = NULL;
        if (cleanup && cleanup() != LDPS_OK)
            report_warning("plugin %s could not clean up", plugin->option->path);
    }
}
