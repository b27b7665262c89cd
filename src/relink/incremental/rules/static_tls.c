#include "relink/incremental/rules/static_tls.h"

bool may_need_static_tls(const struct link *link)
{
    const unsigned exported_tls = SYMBOL_EXPORTED | SYMBOL_TLS;
    if (is_executable(link->options))
        return false;
    for (uint32_t id = 1; id < link->program.global_count; id++) {
        const struct symbol *symbol = &link->program.symbols[id];
        if (is_defined_here(symbol) && (symbol->flags & exported_tls) == exported_tls)
            return true;
    }
    return link->dynamic_relocations.has_static_tls;
}
