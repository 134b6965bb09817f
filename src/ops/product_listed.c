/* The product for an operator on the host: the device lists the terms in order, and they are mapped and then folded. */
#include "ops/product.h"
#include "ops/terms.h"
#include "storage/build.h"
#include "storage/convert.h"
#include "storage/look_up.h"

GrB_Info multiply_listed(Scope *scope, Ring ring, Entries a, Entries x, const StoredMask *mask, Entries *t) {
    Mapping mapping;
    TRY(convert_to_list(scope, &a, false));
    TRY(look_up_vector(scope, &x,
                       &(Entries){index_type(a.wide), LAYOUT_FULL, 1, a.count, a.count, a.wide, .values = a.cols}));
    *t = (Entries){a.type, LAYOUT_SPARSE, 1, a.nrows, a.count, a.wide, .cols = a.rows};
    TRY(map_vector_terms(scope, ring, (MapOperand){a.type, a.values, .iso = a.iso},
                         (MapOperand){x.type, x.values, .iso = x.iso}, t, a.cols, &mapping));
    mapping.present = x.present;
    TRY(evaluate_terms(scope, mapping, mask, t));
    return t->count ? fold_repeats(scope, t, ring.add) : GrB_SUCCESS;
}
