/* Drives the plugins: offers them files, has them compile, and starts the second link. */
#include "plugin/plugins.h"
#include "base/static_build.h"
#include "plugin/session.h"

#include "base/jobserver.h"
#include "base/substitutes.h"
#include "plugin/batches.h"
#include "plugin/calls.h"
#include "plugin/ir_object.h"
#include "plugin/merged_module.h"
#include "plugin/record.h"
#include "plugin/symbols.h"
#include "symbols/describe.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

struct plugin_session plugin_session;

bool is_gcc_plugin(const struct plugin *plugin)
{
    return starts_with(file_name_of(plugin->option->path), "liblto_plugin.so");
}

bool is_llvm_plugin(const struct plugin *plugin)
{
    return starts_with(file_name_of(plugin->option->path), "LLVMgold");
}

/* Whether loading can wait until an input holds IR. gcc names its plugin in every link, and loading it would
 * double the time of a small one. */
static bool is_only_for_ir(const struct plugin *plugin)
{
    return is_gcc_plugin(plugin) || is_llvm_plugin(plugin);
}

static bool can_be_reopened(const struct object *object)
{
    return object->source.container->is_regular;
}

static struct plugin_file *describe_for_plugins(struct object *object)
{
    const struct mapped_file *container = object->source.container;
    struct plugin_file *file = NEW(struct plugin_file);
    file->object = object;
    file->description = (struct ld_plugin_input_file){
        .name = container->path,
        .fd = -1,
        .offset = object->source.bytes - container->bytes,
        .filesize = (off_t)object->source.size,
        .handle = file,
    };
    return file;
}

static void open_for_plugins(struct plugin_file *file)
{
    file->description.fd = open(file_for_input(file->description.name), O_RDONLY | O_CLOEXEC);
    if (file->description.fd < 0)
        fatal("cannot open %s for a plugin: %s", file->description.name, strerror(errno));
}

void close_for_plugins(struct plugin_file *file)
{
    if (file->description.fd >= 0)
        close(file->description.fd);
    file->description.fd = -1;
}

void offer_to_plugin(const struct plugin *plugin, struct plugin_file *file)
{
    if (!plugin->claim_file)
        return;
    int claimed = 0;
    open_for_plugins(file);
    if (plugin->claim_file(&file->description, &claimed) != LDPS_OK)
        report_error("%s: plugin %s cannot read the file", object_name(file->object), plugin->option->path);
    close_for_plugins(file);
    if (claimed)
        file->claimer = plugin;
}

static bool is_fat_object_of_clang(const struct object *object)
{
    for (uint32_t i = 1; object->holds_ir && i < object->file.section_count; i++) {
        if (text_equals(elf_section_name(&object->file, i), ".llvm.lto"))
            return true;
    }
    return false;
}

static bool offer_file(struct object *object)
{
    if (plugin_session.options->ignores_fat_bitcode && !object->damage && is_fat_object_of_clang(object))
        return false;
    if (!can_be_reopened(object)) {
        if (object->holds_ir)
            object->damage = "a plugin cannot read from a pipe or device\n  hint: save the input to a file";
        return false;
    }
    struct plugin_file *file = describe_for_plugins(object);
    PUSH(&plugin_session.offered_files, file);
    FOR_EACH(plugin, &plugin_session.plugins) {
        /* gcc names its plugin even without -flto, and a fat object's machine code does the same as its IR.
         * clang's need not: it lacks the checks of -fsanitize=cfi. */
        if (is_gcc_plugin(plugin) && !object->holds_only_ir && is_static_build())
            continue;
        if (!plugin->library && object->holds_ir)
            load_plugin(plugin);
        offer_to_plugin(plugin, file);
        if (file->claimer) {
            make_ir_object(file);
            plugin_session.has_claimed = true;
            return true;
        }
    }
    return false;
}

const struct file_claimer *start_plugins(const struct options *options)
{
    if (options->plugins.count == 0 && !options->plugin_record)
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
            if (options->reproducer)
                report_warning("the archive of --reproduce cannot replay the work of plugin %s",
                               plugin->option->path);
        }
    }
    if (options->plugin_record) {
        struct plugin_option *option = NEW(struct plugin_option);
        option->path = options->plugin_record;
        PUSH(&plugin_session.plugins, (struct plugin){ .option = option });
        load_recorded_plugin(&plugin_session.plugins.items[plugin_session.plugins.count - 1]);
    }
    return claimer;
}

/* These must be reported now. The compiler will be told to drop one of the two definitions, so the second
 * link would see no duplicate. */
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

static void receive_new_input(struct object *object)
{
    part_wrapped_uses_from_definitions(object);
    FOR_EACH(plugin, &plugin_session.plugins) {
        if (!plugin->new_input || !can_be_reopened(object))
            continue;
        struct plugin_file *file = describe_for_plugins(object);
        open_for_plugins(file);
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
        .announce = receive_new_input,
    };
    FOR_EACH(object, &program->objects) {
        const struct plugin_file *file = plugin_session.files_by_rank[object->rank];
        if (object->rank != INTERNAL_OBJECT)
            PUSH(&reopening.linked, (struct placed_object){ object->source, object->position });
        if (file && file->plain_part)
            PUSH(&reopening.linked, (struct placed_object){ file->plain_part, object->position });
    }
    return reopen_inputs(&reopening);
}

static void match_files_with_objects(const struct program *program)
{
    struct string_map files = { 0 };
    FOR_EACH(file, &plugin_session.offered_files) {
        if ((*file)->claimer)
            *string_map_slot(&files, &(*file)->object, sizeof(void *)) = *file;
    }
    plugin_session.files_by_rank = NEW_ARRAY(struct plugin_file *, program->objects.count);
    FOR_EACH(object, &program->objects) {
        struct plugin_file *file = string_map_find(&files, &object->source, sizeof(void *));
        plugin_session.files_by_rank[object->rank] = file;
        if (file)
            file->linked = object;
    }
}

/* Under -r, GCC's plugin emits IR again unless it has been offered a plain object. If the output held IR, the
 * next link would lose the plain object's code. */
static void show_a_plain_object(const struct plugin *plugin, const struct program *program)
{
    FOR_EACH(object, &program->objects) {
        const struct plugin_file *file = plugin_session.files_by_rank[object->rank];
        struct object *plain = file ? file->plain_part : is_compiled_object(object) ? object->source : NULL;
        if (plain && !plain->holds_ir && can_be_reopened(plain)) {
            offer_to_plugin(plugin, describe_for_plugins(plain));
            return;
        }
    }
}

static void have_compiled(const struct plugin *plugin)
{
    if (plugin->all_symbols_read && plugin->all_symbols_read() != LDPS_OK)
        report_error("plugin %s failed", plugin->option->path);
}

/* The plugin removes the batch's objects when it is next restarted, so they are opened at once. */
static void compile_batch(struct plugin *plugin, struct plugin_file *const *files, size_t count,
                          uint32_t batch)
{
    size_t first = plugin_session.added.count;
    restart_for_batch(plugin, files, count, batch);
    have_compiled(plugin);
    for (size_t i = first; i < plugin_session.added.count; i++) {
        struct added_input *added = &plugin_session.added.items[i];
        if (!added->is_library && !ends_with(added->name, ".a"))
            added->file = map_file(added->name);
    }
}

static void run_gcc_plugin(struct plugin *plugin, const plugin_file_vector *apart)
{
    if (plugin_session.options->kind == OUTPUT_RELOCATABLE && plugin_session.has_claimed)
        show_a_plain_object(plugin, plugin_session.program);
    if (apart->count == 0) {
        have_compiled(plugin);
        return;
    }
    compile_batch(plugin, plugin_session.offered_files.items, plugin_session.offered_files.count, MAIN_BATCH);
    for (size_t i = 0; i < apart->count && !errors_reported(); i++)
        compile_batch(plugin, &apart->items[i], 1, apart->items[i]->batch);
}

struct inputs *run_plugins(struct program *program)
{
    bool any_loaded = false;
    FOR_EACH(plugin, &plugin_session.plugins)
        any_loaded |= plugin->library != NULL;
    if (!any_loaded)
        return NULL;
    report_duplicates_in_ir(program);
    if (errors_reported())
        return NULL;
    plugin_session.program = program;
    match_files_with_objects(program);
    plugin_file_vector apart = plan_batches(program);
    prepare_resolutions(program);
    return_job_tokens(); /* The compiler takes job tokens for itself. */
    FOR_EACH(plugin, &plugin_session.plugins) {
        if (is_gcc_plugin(plugin))
            run_gcc_plugin(plugin, &apart);
        else
            have_compiled(plugin);
    }
    bool changes_inputs = plugin_session.has_claimed || plugin_session.added.count;
    return changes_inputs && !errors_reported() ? start_over(program) : NULL;
}

void finish_plugins(void)
{
    FOR_EACH(plugin, &plugin_session.plugins)
        clean_up_plugin(plugin);
}
