/* lld's options for link-time optimization, translated for LLVM's plugin. Like --plugin-opt, they may change
 * between incremental links, because no state is kept if the plugin takes part. */
#include "base/text.h"
#include "options/table.h"

/* The options that the plugin spells differently. */
static const struct {
    const char *option;
    const char *for_plugin;
} spellings[] = {
    { "lto-O0", "O0" },
    { "lto-O1", "O1" },
    { "lto-O2", "O2" },
    { "lto-O3", "O3" },
    { "lto-basic-block-address-map", "-basic-block-address-map" },
    { "lto-basic-block-sections", "-basic-block-sections" },
    { "lto-cs-profile-file", "cs-profile-path" },
    { "lto-cs-profile-generate", "cs-profile-generate" },
    { "lto-debug-pass-manager", "debug-pass-manager" },
    { "lto-emit-asm", "emit-asm" },
    { "lto-emit-llvm", "emit-llvm" },
    { "lto-obj-path", "obj-path" },
    { "lto-sample-profile", "sample-profile" },
    { "lto-unique-basic-block-section-names", "-unique-basic-block-section-names" },
    { "lto-whole-program-visibility", "whole-program-visibility" },
    { "thinlto-cache-dir", "cache-dir" },
    { "thinlto-cache-policy", "cache-policy" },
    { "thinlto-jobs", "jobs" },
};

static const char *last_option(const struct options *options)
{
    return options->given.items[options->given.count - 1].names;
}

static const char *spelling_for_plugin(const char *name)
{
    for (size_t i = 0; i < ARRAY_LENGTH(spellings); i++) {
        if (text_equals(name, spellings[i].option))
            return spellings[i].for_plugin;
    }
    return name;
}

static const char *pass_to_plugin(struct options *options, const char *argument)
{
    const char *name = spelling_for_plugin(last_option(options));
    PUSH(&options->llvm_arguments, argument ? format_text("%s=%s", name, argument) : name);
    return NULL;
}

static void remove_argument(string_vector *arguments, const char *unwanted)
{
    size_t kept = 0;
    FOR_EACH(argument, arguments) {
        if (!text_equals(*argument, unwanted))
            arguments->items[kept++] = *argument;
    }
    arguments->count = kept;
}

/* Without a format, the plugin's names for ThinLTO's files would end in a dot. A later choice overrides this
 * one. */
static const char *write_remarks(struct options *options, const char *path)
{
    bool has_format = false;
    FOR_EACH(argument, &options->llvm_arguments)
        has_format |= starts_with(*argument, "opt-remarks-format=");
    if (!has_format)
        PUSH(&options->llvm_arguments, "opt-remarks-format=yaml");
    return pass_to_plugin(options, path);
}

/* The plugin has no negations, so the option is taken back instead. */
static const char *take_back(struct options *options, const char *unused)
{
    (void)unused;
    remove_argument(&options->llvm_arguments, spelling_for_plugin(last_option(options) + strlen("no-")));
    return NULL;
}

#define FOR_PLUGIN(name, argument, help) HANDLER(name, argument, pass_to_plugin, help, NOT_IN_OUTPUT)
#define NEGATION(name) HANDLER("no-" name, NULL, take_back, "Take back an earlier --" name, NOT_IN_OUTPUT)

static const struct option_row rows[] = {
    LIST("mllvm", "OPTION", llvm_arguments, "Pass OPTION to LLVM's optimizer and code generator",
         NOT_IN_OUTPUT),
    FOR_PLUGIN("lto-O0", NULL, "Do not optimize at link time"),
    FOR_PLUGIN("lto-O1", NULL, "Optimize at level 1"),
    FOR_PLUGIN("lto-O2", NULL, "Optimize at level 2"),
    FOR_PLUGIN("lto-O3", NULL, "Optimize at level 3"),
    FOR_PLUGIN("lto-partitions", "COUNT", "Generate the code of full LTO in COUNT parts at once"),
    FOR_PLUGIN("lto-whole-program-visibility", NULL, "Assume that no other module derives from a class"),
    NEGATION("lto-whole-program-visibility"),
    FOR_PLUGIN("lto-sample-profile", "FILE", "Optimize with this sample profile"),
    FOR_PLUGIN("lto-cs-profile-generate", NULL, "Instrument the code for a context-sensitive profile"),
    FOR_PLUGIN("lto-cs-profile-file", "FILE", "The context-sensitive profile to use or to generate"),
    FOR_PLUGIN("lto-basic-block-sections", "WHICH",
               "Give basic blocks sections of their own: all, none, or those that a file lists"),
    FOR_PLUGIN("lto-unique-basic-block-section-names", NULL, "Give each such section its own name"),
    NEGATION("lto-unique-basic-block-section-names"),
    FOR_PLUGIN("lto-basic-block-address-map", NULL, "Describe the basic blocks in .llvm_bb_addr_map"),
    NEGATION("lto-basic-block-address-map"),
    FOR_PLUGIN("lto-obj-path", "FILE", "Keep the compiled objects as FILE, FILE1 and so on"),
    FOR_PLUGIN("lto-emit-asm", NULL,
               "Write assembly and do not link; ThinLTO writes OUTPUT1, OUTPUT2 and so on"),
    FOR_PLUGIN("lto-emit-llvm", NULL, "Write bitcode as the output, and do not link"),
    FOR_PLUGIN("lto-debug-pass-manager", NULL, "Print each pass as it runs"),
    FOR_PLUGIN("save-temps", NULL, "Keep the files of each stage, beside the output or the inputs"),
    FOR_PLUGIN("disable-verify", NULL, "Do not verify the IR"),
    FOR_PLUGIN("thinlto-jobs", "COUNT", "Compile COUNT modules at once; all uses every hardware thread"),
    FOR_PLUGIN("thinlto-cache-dir", "DIR", "Keep compiled modules in DIR, for later links"),
    FOR_PLUGIN("thinlto-cache-policy", "POLICY", "When to prune that cache, as in cache_size=10%"),
    FOR_PLUGIN("thinlto-index-only", "[FILE]",
               "Write the indexes for a distributed build and do not link; list the modules in FILE"),
    FOR_PLUGIN("thinlto-emit-imports-files", NULL, "With each index, list the modules that it imports from"),
    FOR_PLUGIN("thinlto-prefix-replace", "OLD;NEW", "Write the indexes under another path prefix"),
    FOR_PLUGIN("thinlto-object-suffix-replace", "OLD;NEW", "Name the modules in indexes by another suffix"),
    HANDLER("opt-remarks-filename", "FILE", write_remarks, "Write the optimizer's remarks to FILE",
            NOT_IN_OUTPUT),
    FOR_PLUGIN("opt-remarks-format", "FORMAT", "Write the remarks as yaml (default) or bitstream"),
    FOR_PLUGIN("opt-remarks-passes", "REGEX", "Write only the remarks of the passes that match"),
    FOR_PLUGIN("opt-remarks-with-hotness", NULL, "Add profile counts to the remarks"),
    FOR_PLUGIN("opt-remarks-hotness-threshold", "COUNT",
               "Leave out the remarks on code that runs less often"),
    END_OF_ROWS,
};

const struct option_topic llvm_options = { "LLVM's link-time optimization (no effect without its plugin)",
                                           rows, NULL };
