/* Finds out what each relocation of the live sections needs: GOT slots, PLT entries, copy relocations, or
 * work for the loader. */
#pragma once

#include "explain/undefined.h"
#include "prune/gc.h"
#include "relocate/complaints.h"
#include "relocate/overreach.h"
#include "relocate/text_relocations.h"
#include "synthetic/unwind.h"

struct scanner {
    struct relocation_rules rules;
    struct requests requests;
    reference_vector *undefined;              /* By thread. */
    text_relocation_vector *text_relocations; /* Likewise. */
    struct overreach overreach;               /* For -r, which scans for nothing else. */
    uint32_t tls_get_addr;
    uint32_t got_symbol;
};

/* The result scans each section that it is shown. */
struct section_visitor start_scan(struct scanner *scanner, const struct program *program);

/* Scans the unwind records that stay, and reports undefined symbols and text relocations. */
void finish_scan(struct scanner *scanner, const struct unwind *unwind);
