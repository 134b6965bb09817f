#include "storage/in_place.h"

#include "runtime/foreign.h"
#include "storage/convert.h"

#include "kernel_sources.h"

bool suits_in_place(const Rule *rule, const Store *old, const Entries *changes) {
    const Entries *e = &old->entries;
    return is_dense(e) && !e->iso && changes->layout == LAYOUT_SPARSE && !is_guarded(rule->op) &&
           !is_borrowed(e->values) && references_to(old) == 2 && references_to(e->values) == 1 &&
           (!e->present || references_to(e->present) == 1);
}

GrB_Info write_in_place(Scope *scope, Container *output, const Rule *rule, const Store *old, Entries changes,
                        const StoredMask *stored_mask) {
    Entries e = old->entries;
    KernelMask mask;
    Prelude prelude;
    Program *program;
    Store *updated; /* the same arrays, without the old count and caches */
    if (e.present) e.count = COUNT_UNKNOWN;
    TRY(convert_width(scope, &changes, e.wide));
    TRY(view_mask(scope, stored_mask, e.wide, &mask));
    TRY(rule_prelude(scope, rule, &e, &changes, &(Mask){.entries = stored_mask->store ? &mask.entries : NULL},
                     &prelude));
    TRY(program_get(scope, kernel_storage_in_place, &prelude, &program));
    TRY(store_new(scope, &e, &updated));
    TRY(launch(scope, program, "write_in_place", divide_up(changes.count, LANES),
               ARGS(OPERAND_ARGS(&changes), MASK_ARGS(mask), BUF(e.present), BUF(e.values))));
    return container_adopt(scope, output, updated);
}
