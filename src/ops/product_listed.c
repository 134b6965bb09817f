/* The product for an operator on the host: the device lists the terms in order, and they are mapped and then folded. */
#include "ops/product.h"
#include "ops/terms.h"
#include "storage/build.h"
#include "storage/convert.h"
#include "storage/look_up.h"

GrB_Info multiply_listed(Scope *scope, Ring ring, Entries a, Entries x, const StoredMask *mask, Entries *t) {
    Buffer *zeros = NULL;
    TRY(convert_to_list(scope, &a, false));
    TRY(look_up_vector(scope, &x,
                       &(Entries){index_type(a.wide), LAYOUT_FULL, 1, a.count, a.count, a.wide, .values = a.cols}));
    if (ring.multiply->positional) TRY(buffer_new_zeroed(scope, a.count, index_size(a.wide), &zeros));
    MapOperand from_a = {a.type, a.values, .iso = a.iso};
    MapOperand from_x = {x.type, x.values, .iso = x.iso};
    if (ring.multiply->positional) {
        from_a.rows = ring.flipped ? a.cols : a.rows;
        from_a.cols = ring.flipped ? a.rows : a.cols;
        from_x.rows = ring.flipped ? zeros : a.cols;
        from_x.cols = ring.flipped ? a.cols : zeros;
    }
    const Mapping mapping = {
        ring.multiply, a.count, a.wide, x.present, ring.flipped ? from_x : from_a, ring.flipped ? from_a : from_x};
    *t = (Entries){a.type, LAYOUT_SPARSE, 1, a.nrows, a.count, a.wide, .cols = a.rows};
    TRY(evaluate_terms(scope, mapping, mask, t));
    return t->count ? fold_repeats(scope, t, ring.add) : GrB_SUCCESS;
}
