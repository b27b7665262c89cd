#include "explain/installed.h"

#include "base/scheduler.h"
#include "read/search.h"

#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    LARGEST_SCRIPT = 4 * KIB,
    NAME_FILTER_SIZE = 4096,
};

struct candidate {
    struct provider provider;
    id_vector found; /* The symbols that it defines, as indexes into the search's `symbols`. */
};

struct library_search {
    const struct program *program;
    struct string_map wanted; /* From a name to its entry in `symbols`. */
    const uint32_t *symbols;
    bool may_be_wanted[NAME_FILTER_SIZE]; /* A cheap filter that saves hashing most other names. */
    VECTOR(struct candidate) candidates;
};

static size_t filter_slot(const char *name, size_t length)
{
    return length ? (length * 127 + (unsigned char)name[length / 2]) % NAME_FILTER_SIZE : 0;
}

static const uint32_t *find_wanted(const struct library_search *search, const char *name, size_t length)
{
    return search->may_be_wanted[filter_slot(name, length)] ? string_map_find(&search->wanted, name, length)
                                                            : NULL;
}

static void search_index(const struct library_search *search, struct candidate *candidate,
                         const struct mapped_file *file)
{
    struct archive archive = { 0 };
    if (open_archive(&archive, file) || !archive.index_text)
        return;
    const char *end = archive.index_text + archive.index_text_size;
    for (const char *name = archive.index_text; name < end;) {
        size_t length = strnlen(name, end - name);
        const uint32_t *wanted = find_wanted(search, name, length);
        if (wanted)
            PUSH(&candidate->found, wanted - search->symbols);
        name += length + 1;
    }
    bool is_elf;
    if (candidate->found.count && !links_with(guess_target(file, &is_elf), search->program->target))
        candidate->found.count = 0;
}

/* A library exports each inline function and template instance that it happens to use. Those of namespace std
 * do count, as libstdc++ is meant to supply them. */
static bool is_incidental(const struct elf_symbol *symbol, const char *name)
{
    return symbol_binding(symbol) == STB_WEAK && symbol_type(symbol) == STT_FUNC && starts_with(name, "_Z")
           && !starts_with(name, "_ZNS") && !starts_with(name, "_ZNKS") && !starts_with(name, "_ZS");
}

static void search_exports(const struct library_search *search, struct candidate *candidate,
                           const struct mapped_file *file)
{
    struct library library = { 0 };
    const struct symbol_table *table = &library.table;
    if (read_library_headers(&library, file->bytes, file->size, search->program->target))
        return;
    for (uint32_t i = table->first_global; i < table->count; i++) {
        if (table->symbols[i].section == SHN_UNDEF || table->symbols[i].name >= table->names.size)
            continue;
        const char *name = table->names.text + table->symbols[i].name;
        const uint32_t *wanted = find_wanted(search, name, strlen(name));
        if (wanted && !(raw_version_of(&library, i) & VERSION_HIDDEN)
            && !is_incidental(&table->symbols[i], name))
            PUSH(&candidate->found, wanted - search->symbols);
    }
}

/* Searches an archive or shared library. Any other regular file is returned, as it may be a script. Other
 * kinds of file are skipped, because opening a pipe could block for ever. */
static const struct mapped_file *search_file(const struct library_search *search, struct candidate *candidate,
                                             const char *path)
{
    struct stat status;
    const struct mapped_file *file =
        stat(path, &status) == 0 && S_ISREG(status.st_mode) ? map_file(path) : NULL;
    if (file && is_archive(file))
        search_index(search, candidate, file);
    else if (file && elf_format_of(file->bytes, file->size))
        search_exports(search, candidate, file);
    else
        return file;
    return NULL;
}

/* Files such as libm.so are linker scripts that name the real libraries. The script parser would report their
 * errors, which do not concern this link, so we simply try each word that looks like a library. */
static void search_candidate(void *context, size_t index)
{
    const struct library_search *search = context;
    struct candidate *candidate = &search->candidates.items[index];
    const struct mapped_file *script = search_file(search, candidate, candidate->provider.path);
    if (!script || script->size > LARGEST_SCRIPT)
        return;
    const char *sysroot = search->program->options->sysroot;
    char root[PATH_MAX];
    if (!sysroot || !realpath(sysroot, root) || !starts_with(script->path, root))
        root[0] = '\0';
    char *rest = copy_text((const char *)script->bytes, script->size);
    for (const char *word; (word = strsep(&rest, " \t\r\n(),\""));) {
        if (strstr(word, ".so") || ends_with(word, ".a"))
            search_file(search, candidate,
                        format_text("%s/%s", word[0] == '/' ? root : directory_of(script->path), word));
    }
}

static int compare_file_names(const struct dirent **left, const struct dirent **right)
{
    return strcmp((*right)->d_name, (*left)->d_name);
}

/* Lists the file that -lNAME would find for each NAME. Names are read in reverse, so ".so" precedes ".a". */
static void list_directory(struct library_search *search, struct string_map *seen, const char *as_given)
{
    char directory[PATH_MAX];
    if (!realpath(as_given, directory))
        return;
    struct dirent **entries = NULL;
    int count = scandir(directory, &entries, NULL, compare_file_names);
    bool static_only = search->program->options->input_state.static_only;
    for (int i = 0; i < count; i++) {
        const char *file = entries[i]->d_name;
        if (starts_with(file, "lib") && (ends_with(file, ".a") || (!static_only && ends_with(file, ".so")))) {
            const char *name = copy_text(file + strlen("lib"), strrchr(file, '.') - file - strlen("lib"));
            void **known = string_map_slot(seen, name, strlen(name));
            if (!*known)
                PUSH(&search->candidates,
                     (struct candidate){ .provider = { name, format_text("%s/%s", directory, file) } });
            *known = search;
        }
        free(entries[i]);
    }
    free((void *)entries);
}

/* A sanitizer's runtime replaces much of the C and C++ libraries, and is seldom what is missing. */
static int merit_of(const struct provider *provider)
{
    if (!provider->name)
        return 0;
    return ends_with(provider->name, "san") ? 1 : ends_with(provider->path, ".a") ? 2 : 3;
}

/* Between two libraries of equal merit in one directory, the shorter name is usually the public one. */
static bool is_better(const struct provider *new, const struct provider *old)
{
    if (merit_of(new) != merit_of(old))
        return merit_of(new) > merit_of(old);
    return strlen(new->name) < strlen(old->name)
           && text_equals(directory_of(new->path), directory_of(old->path));
}

/* Test frameworks and the like supply these in case the program does not, so their libraries are no answer.
 */
static bool is_for_program_to_define(const char *name)
{
    static const char *const names[] = { "main",  "MAIN__", "_Dmain",  "_start", "_init",
                                         "_fini", "yylex",  "yyparse", "yyerror" };
    for (size_t i = 0; i < ARRAY_LENGTH(names); i++) {
        if (text_equals(name, names[i]))
            return true;
    }
    return false;
}

const struct provider *find_providers(const struct program *program, const uint32_t *symbols, size_t count)
{
    struct library_search search = { .program = program, .symbols = symbols };
    for (size_t i = 0; i < count; i++) {
        const struct interned *name = global_name(program, symbols[i]);
        if (is_for_program_to_define(copy_text(name->text, name->length)))
            continue;
        *string_map_slot(&search.wanted, name->text, name->length) = (void *)&symbols[i];
        search.may_be_wanted[filter_slot(name->text, name->length)] = true;
    }
    string_vector directories = list_library_directories(
        &(struct search_path){ program->options, &program->inputs->script, program->target });
    struct string_map seen = { 0 };
    FOR_EACH(directory, &directories)
        list_directory(&search, &seen, *directory);
    parallel_for(search.candidates.count, search_candidate, &search);

    struct provider *providers = NEW_ARRAY(struct provider, count);
    FOR_EACH(candidate, &search.candidates) {
        FOR_EACH(place, &candidate->found) {
            if (is_better(&candidate->provider, &providers[*place]))
                providers[*place] = candidate->provider;
        }
    }
    return providers;
}
