/* The product for an operator on the host: the device lists the terms in order, and they are mapped and then folded. */
#include "ops/spmv/pull.h"
#include "ops/spmv/push.h"
#include "ops/terms.h"
#include "primitives/array.h"
#include "storage/build.h"
#include "storage/convert.h"
#include "storage/look_up.h"

GrB_Info pull_on_host(Scope *scope, Semiring semiring, Entries a, Entries x, const StoredMask *mask, Entries *t) {
    Mapping mapping;
    TRY(convert_to_list(scope, &a, false));
    TRY(look_up_vector(scope, &x,
                       &(Entries){index_type(a.wide), LAYOUT_FULL, 1, a.count, a.count, a.wide, .values = a.cols}));
    *t = (Entries){a.type, LAYOUT_SPARSE, 1, a.nrows, a.count, a.wide, .cols = a.rows};
    TRY(map_vector_terms(scope, semiring, (MapOperand){a.type, a.values, .iso = a.iso},
                         (MapOperand){x.type, x.values, .iso = x.iso}, t, a.cols, &mapping));
    mapping.present = x.present;
    TRY(evaluate_terms(scope, mapping, mask, t));
    const Operator add = regrouping(semiring.add);
    return t->count ? fold_repeats(scope, t, &add) : GrB_SUCCESS;
}

GrB_Info push_on_host(Scope *scope, Semiring semiring, const Frontier *frontier, const StoredMask *mask, Entries *t) {
    Entries a = frontier->a;
    const Operator *multiply = semiring.multiply;
    const uint64_t count = frontier->slots;
    Expansion pairs;
    MapOperand from_a;
    MapOperand from_x;
    *t = (Entries){multiply->ztype, LAYOUT_SPARSE, 1, a.ncols, count, .wide = a.wide};
    TRY(expand(scope, &frontier->spans, 0, count, a.wide, &pairs));
    TRY(array_gather(scope, a.wide, a.cols, index_size(a.wide), pairs.positions, count, &t->cols));
    a.rows = a.cols = NULL; /* the terms have both indices already */
    TRY(gather_operand(scope, multiply, &a, pairs.positions, count, &from_a));
    TRY(gather_operand(scope, multiply, &frontier->x, pairs.sources, count, &from_x));
    Mapping mapping;
    TRY(map_vector_terms(scope, semiring, from_a, from_x, t, from_x.cols, &mapping));
    TRY(evaluate_terms(scope, mapping, mask, t));
    if (t->count == 0) return GrB_SUCCESS;
    TRY(sort_entries(scope, t, false));
    const Operator add = regrouping(semiring.add);
    return fold_repeats(scope, t, &add);
}
