#include "relink/deferred/write_stub.h"

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/output_file.h"
#include "base/text.h"
#include "options/added_options.h"
#include "read/destinations.h"
#include "read/temporary_files.h"
#include "relink/deferred/record.h"
#include "relink/deferred/stub.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* The variables that gcc sets for link-time optimization, and the default run path. */
static const char *const driver_variables[] = {
    "COLLECT_GCC",   "COLLECT_GCC_OPTIONS", "COLLECT_LTO_WRAPPER", "COLLECT_AS_OPTIONS",
    "COMPILER_PATH", "GCC_EXEC_PREFIX",     "LIBRARY_PATH",        "OFFLOAD_TARGET_NAMES",
    "PATH",          "LD_RUN_PATH",
};

static void record_environment(struct link_record *record)
{
    for (size_t i = 0; i < ARRAY_LENGTH(driver_variables); i++) {
        const char *name = driver_variables[i];
        const char *value = getenv(name);
        PUSH(&record->environment, value ? format_text("%s=%s", name, value) : name);
    }
}

/* Whether the input will be gone, or different, by the time the stub is run. */
static bool is_fleeting(const char *path, bool is_regular)
{
    return !is_regular || names_descriptor(path) || is_drivers_temporary(path);
}

static void save_file(struct link_record *record, const struct mapped_file *file)
{
    PUSH(&record->files, (struct saved_file){ file->path, file->bytes, file->size });
}

/* Only the files that the command line names directly are examined, and only the fleeting ones are read. */
static void record_inputs(struct link_record *record, const struct options *options)
{
    file_vector response_files = files_read();
    FOR_EACH(file, &response_files) {
        if (is_fleeting((*file)->path, (*file)->is_regular))
            save_file(record, *file);
    }
    file_vector named = { 0 };
    FOR_EACH(argument, &options->arguments) {
        const char *path = argument->text;
        bool is_named = argument->kind == ARGUMENT_FILE || argument->kind == ARGUMENT_SCRIPT
                        || argument->kind == ARGUMENT_JUST_SYMBOLS;
        struct stat status;
        if (!is_named || stat(path, &status) != 0)
            continue;
        struct mapped_file unread = { .path = path, .identity = identity_from_status(&status) };
        PUSH(&named, copy_of(&unread, sizeof unread));
        if (argument->kind != ARGUMENT_FILE || !is_fleeting(path, S_ISREG(status.st_mode)))
            continue;
        const struct mapped_file *file = map_file(path);
        if (file)
            save_file(record, file);
        else
            report_error("cannot open %s: %s", path, strerror(errno));
    }
    check_destinations_ahead(options, named);
}

/* An option's argument is not saved. If it named a descriptor, such as /dev/fd/3, the link would read
 * whatever that descriptor is when the program is run. */
static void refuse_descriptors_in_options(const struct options *options)
{
    FOR_EACH(given, &options->given) {
        const char *path = given->argument;
        if (!path || text_equals(given->names, "ready-list") || !names_descriptor(path)
            || standard_stream_at(path) >= 0)
            continue;
        report_error("--deferred cannot keep %s for an option\n  hint: name a file that lasts", path);
    }
}

static char_vector copy_image(void)
{
    char_vector stub = { copy_of(stub_image, stub_image_size), stub_image_size, stub_image_size };
    struct linker_location *location = memmem(stub.items, stub.count, LOCATION_MARK, sizeof LOCATION_MARK);
    if (readlink("/proc/self/exe", location->path, sizeof location->path - 1) < 0)
        fatal("--deferred: cannot read /proc/self/exe: %s", strerror(errno));
    const char *library_path = getenv("LD_LIBRARY_PATH");
    size_t length = library_path ? strlen(library_path) : 0;
    location->has_library_path = length < sizeof location->library_path;
    if (library_path && location->has_library_path)
        memcpy(location->library_path, library_path, length + 1);
    return stub;
}

bool check_deferrable(const struct options *options)
{
    if (!is_executable(options))
        report_error("--deferred cannot be used with %s: only a program can link itself when it is run",
                     options->kind == OUTPUT_SHARED ? "-shared" : "-r");
    else if (!has_input_files(options))
        report_error("no input files");
    return !errors_reported();
}

bool write_stub(const struct options *options, int argument_count, char **arguments,
                const char *start_directory)
{
    if (!check_deferrable(options))
        return false;
    const char *output = options->output ? options->output : "a.out";
    struct link_record record = { .directory = getcwd(NULL, 0), .start_directory = start_directory };
    if (!record.directory)
        fatal("--deferred: cannot find the current directory: %s", strerror(errno));
    if (rules_of_own_name())
        PUSH(&record.arguments, "--gold-rules"); /* The stub runs the linker under another name. */
    for (int i = 1; i < argument_count; i++)
        PUSH(&record.arguments, arguments[i]);
    string_vector added = options_added_to(options);
    FOR_EACH(word, &added)
        PUSH(&record.arguments, *word);
    record_environment(&record);
    record_inputs(&record, options);
    refuse_descriptors_in_options(options);
    if (errors_reported())
        return false;

    char_vector stub = copy_image();
    append_record(&stub, &record);
    /* The stub itself depends on no input, but a build tool may insist that the dependency file exists. */
    const char *dependency_file = options->reports.dependency_file;
    if (dependency_file && !text_equals(dependency_file, "-"))
        write_whole_file(dependency_file, "", 0);
    struct output_file *file = output_file_create(output, 0, true);
    output_file_write(file, 0, stub.items, stub.count);
    output_file_commit(file);
    return true;
}
