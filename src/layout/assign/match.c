/* Matches input sections against a script's patterns, first by file and then by section name. */
#include "layout/assign/match.h"

#include "sections/load.h"

/* The selectors that share a file pattern. */
struct file_group {
    struct file_pattern file;
    struct pattern_set section_names;
    id_vector selectors; /* Parallel to the patterns in `section_names`. */
};

static struct file_group *group_for(struct matcher *matcher, struct file_pattern file)
{
    const char *key = file.archive ? format_text("%s\n%s", file.archive, file.name) : file.name;
    void **known = string_map_slot(&matcher->groups_by_pattern, key, strlen(key));
    if (!*known) {
        struct file_group *group = *known = NEW(struct file_group);
        group->file = file;
        PUSH(&matcher->groups, group);
        pattern_set_add(&matcher->file_names, file.name);
    }
    return *known;
}

void add_selector(struct matcher *matcher, struct selector selector)
{
    struct file_group *group = group_for(matcher, selector.statement->input_sections->file);
    pattern_set_add(&group->section_names, selector.pattern->name);
    PUSH(&group->selectors, matcher->selectors.count);
    PUSH(&matcher->selectors, selector);
}

static bool matches(const char *glob, const char *name)
{
    return glob_matches(glob, name, strlen(name));
}

static bool archive_matches(const char *glob, const struct object *object)
{
    return !glob || matches(glob, object->member_name ? object->path : "");
}

static void add_literal_group(struct object_matcher *narrowed, const char *path)
{
    const struct file_group *group =
        string_map_find(&narrowed->matcher->groups_by_pattern, path, strlen(path));
    if (group)
        PUSH(&narrowed->groups, group);
}

struct object_matcher matcher_for_object(const struct matcher *matcher, const struct linked_object *object)
{
    struct object_matcher narrowed = { .matcher = matcher, .object = object };
    const char *name = name_for_patterns(object->source);
    FOR_EACH_MATCH(number, &matcher->file_names, name, strlen(name)) {
        const struct file_group *group = matcher->groups.items[number];
        if (archive_matches(group->file.archive, object->source))
            PUSH(&narrowed.groups, group);
    }
    if (object->source->script_name && !text_equals(object->source->script_name, name))
        add_literal_group(&narrowed, object->source->script_name);
    /* An archive's name without a colon matches its members. */
    if (object->source->member_name) {
        add_literal_group(&narrowed, object->source->path);
        add_literal_group(&narrowed, file_name_of(object->source->path));
    }
    return narrowed;
}

static bool is_excluded(const file_pattern_vector *patterns, const struct object *object)
{
    FOR_EACH(pattern, patterns) {
        if (archive_matches(pattern->archive, object) && matches(pattern->name, name_for_patterns(object)))
            return true;
        if (!pattern->archive && object->member_name && matches(pattern->name, object->path))
            return true;
    }
    return false;
}

static bool takes(const struct selector *selector, const struct object *object,
                  const struct input_section *section)
{
    const struct input_sections *inputs = selector->statement->input_sections;
    return !selector->is_void && (section->flags & inputs->required_flags) == inputs->required_flags
           && !(section->flags & inputs->forbidden_flags) && !is_excluded(&inputs->excluded_files, object)
           && !is_excluded(&selector->pattern->excluded_files, object);
}

static const struct selector *next_for_name(const struct object_matcher *matcher, const char *name,
                                            const struct input_section *section,
                                            const struct selector *previous)
{
    size_t length = strlen(name);
    const struct selector *best = NULL;
    FOR_EACH(group, &matcher->groups) {
        FOR_EACH_MATCH(number, &(*group)->section_names, name, length) {
            const struct selector *selector =
                &matcher->matcher->selectors.items[(*group)->selectors.items[number]];
            if (best && selector > best)
                break;
            if ((!previous || selector > previous) && takes(selector, matcher->object->source, section)) {
                best = selector;
                break;
            }
        }
    }
    return best;
}

const struct selector *next_selector(const struct object_matcher *matcher,
                                     const struct input_section *section, const struct selector *previous)
{
    if (matcher->groups.count == 0)
        return NULL;
    return next_for_name(matcher, section_name(matcher->object, section), section, previous);
}

const struct selector *selector_by_other_name(const struct object_matcher *matcher,
                                              const struct input_section *section)
{
    static const struct {
        const char *own;
        const char *other;
    } names[] = {
        { ".rela.dyn", ".rela.data" },
        { ".rela.dyn", ".rela.got" },
        { ".rel.dyn", ".rel.data" },
        { ".rel.dyn", ".rel.got" },
    };
    for (size_t i = 0; i < ARRAY_LENGTH(names); i++) {
        if (!text_equals(section_name(matcher->object, section), names[i].own))
            continue;
        const struct selector *selector = next_for_name(matcher, names[i].other, section, NULL);
        if (selector && selector->output)
            return selector;
    }
    return NULL;
}
