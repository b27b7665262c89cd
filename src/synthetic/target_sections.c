/* Creates and fills the synthetic sections that a target declares. */
#include "synthetic/target_sections.h"

#include "synthetic/secure_gateways.h"
#include "synthetic/synthetic_sections.h"

static struct section_shape shape_of(const struct known_section *row)
{
    return (struct section_shape){ row->name, row->type ? row->type : SHT_PROGBITS, row->flags,
                                   row->alignment, 0 };
}

static bool holds_attributes(const struct target *target, const struct known_section *row)
{
    return row->type && row->type == target->attributes_type;
}

struct section_shape shape_of_attributes(const struct target *target)
{
    FOR_EACH_TARGET_ROW(row, target) {
        if (holds_attributes(target, row))
            return shape_of(row);
    }
    return (struct section_shape){ ".gnu.attributes", SHT_GNU_ATTRIBUTES, 0, 1, 0 };
}

struct section_shape shape_of_exception_index(const struct target *target)
{
    const struct known_section *row = exception_index_row(target);
    return row ? shape_of(row) : (struct section_shape){ ".exception_ranges", SHT_PROGBITS, SHF_ALLOC, 1, 0 };
}

static void provide_boundary(struct program *program, const char *name, struct anchor anchor)
{
    uint32_t id = name ? find_lacking_symbol(program, name) : 0;
    if (id && program->options->kind != OUTPUT_RELOCATABLE)
        define_linker_symbol(program, id,
                             (struct linker_definition){ .anchor = anchor, .visibility = STV_HIDDEN });
}

/* A script that has no such output section may have put the inputs anywhere, so the bounds would be false. */
static bool has_known_bounds(const struct script *script, const struct known_section *row)
{
    if (!(row->traits & NAME_SURVIVES_RESET) || !replaces_default_layout(script))
        return true;
    FOR_EACH(statement, &script->statements) {
        if (statement->kind == STATEMENT_OUTPUT_SECTION
            && text_equals(statement->output_section->name, row->name))
            return true;
    }
    return false;
}

void create_target_sections(struct program *program)
{
    FOR_EACH_TARGET_ROW(row, program->target) {
        if (row->synthesize && !holds_attributes(program->target, row))
            add_internal_section(program, shape_of(row));
        if (!has_known_bounds(&program->inputs->script, row))
            continue;
        provide_boundary(program, row->start_symbol,
                         (struct anchor){ .kind = ANCHOR_SECTION_START, .section_name = row->name });
        provide_boundary(program, row->end_symbol,
                         (struct anchor){ .kind = ANCHOR_SECTION_END, .section_name = row->name });
    }
    create_secure_gateways(program);
}

void fill_target_sections(struct program *program, const struct processor_needs *needs)
{
    uint32_t next_id = synthetic_id(SYNTHETIC_SECTION_COUNT);
    FOR_EACH_TARGET_ROW(row, program->target) {
        if (!row->synthesize)
            continue;
        struct section_contents contents = row->synthesize(needs);
        uint32_t id = holds_attributes(program->target, row) ? synthetic_id(SYNTHETIC_ATTRIBUTES) : next_id++;
        WRITABLE_AT(program->sections, id).contents = contents.bytes;
        WRITABLE_AT(program->sections, id).size = contents.size;
    }
}
