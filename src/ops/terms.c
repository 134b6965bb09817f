#include "ops/terms.h"

#include "storage/filter.h"

#include "kernel_sources.h"

GrB_Info gather_operand(Scope *scope, const Operator *op, const Entries *matrix, const Buffer *positions,
                        uint64_t count, MapOperand *operand) {
    Entries e = *matrix;
    e.iso |= op->positional && !reads_operand(op, false);
    if (!op->positional) e.rows = e.cols = NULL;
    TRY(keep_listed(scope, &e, positions, e.wide, count));
    *operand = (MapOperand){e.type, e.values, e.iso, e.rows, e.cols};
    return GrB_SUCCESS;
}

GrB_Info map_vector_terms(Scope *scope, Semiring semiring, MapOperand from_a, MapOperand from_x, const Entries *terms,
                          const Buffer *inner, Mapping *mapping) {
    *mapping = (Mapping){semiring.multiply, terms->count, terms->wide, .x = semiring.flipped ? from_x : from_a,
                         .y = semiring.flipped ? from_a : from_x};
    if (!semiring.multiply->positional) return GrB_SUCCESS;
    Buffer *zeros;
    TRY(buffer_new_zeroed(scope, terms->count, index_size(terms->wide), &zeros));
    mapping->x.rows = semiring.flipped ? zeros : terms->cols;
    mapping->x.cols = mapping->y.rows = inner;
    mapping->y.cols = semiring.flipped ? terms->cols : zeros;
    return GrB_SUCCESS;
}

static GrB_Info flag_admitted(Scope *scope, const Entries *terms, const StoredMask *stored, Buffer **flags) {
    KernelMask mask;
    Program *program;
    Buffer *admitted;
    TRY(view_mask(scope, stored, terms->wide, &mask));
    TRY(program_for_width(scope, kernel_ops_terms, terms->wide, &program));
    TRY(buffer_new(scope, terms->count, 1, &admitted));
    TRY(launch(
        scope, program, "flag_admitted", tiles_of(terms->count),
        ARGS(IDX(terms->count), BUF(terms->rows), BUF(terms->cols), BUF(*flags), MASK_ARGS(mask), BUF(admitted))));
    *flags = admitted;
    return GrB_SUCCESS;
}

GrB_Info evaluate_terms(Scope *scope, Mapping mapping, const StoredMask *mask, Entries *terms) {
    if (mask->store) TRY(flag_admitted(scope, terms, mask, &mapping.present));
    terms->type = mapping.op->ztype;
    terms->iso = false;
    TRY(map_values(scope, &mapping, terms->type, &terms->values));
    return mapping.present ? keep_flagged(scope, terms, mapping.present) : GrB_SUCCESS;
}
