#include "report/symbol_order.h"

#include "report/section_symbols.h"
#include "symbols/describe.h"

void print_symbol_order(struct printer *printer, const struct layout *layout)
{
    struct section_symbols symbols = list_section_symbols(layout, true);
    FOR_EACH(section, &layout->profile_order) {
        FOR_EACH_SECTION_SYMBOL(item, &symbols, *section) {
            const struct symbol *symbol = &layout->program->symbols[item->value];
            if (symbol->type == STT_FUNC || symbol->type == STT_OBJECT)
                print_line(&printer->text, spelled_name(layout->program, item->value));
        }
    }
}
