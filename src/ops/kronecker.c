#include "ops/terms.h"
#include "ops/write.h"
#include "storage/convert.h"

#include "kernel_sources.h"

static GrB_Info find_own_rows(Scope *scope, Program *program, const Entries *e, Buffer **rows) {
    TRY(buffer_new(scope, e->count, 3 * index_size(e->wide), rows));
    return launch(scope, program, "find_own_rows", tiles_of(e->count), ARGS(IDX(e->count), BUF(e->rows), BUF(*rows)));
}

static GrB_Info multiply_all_pairs(Scope *scope, const Operator *op, Entries a, Entries b, const StoredMask *mask,
                                   Entries *t) {
    if (__builtin_mul_overflow(a.count, b.count, &t->count))
        return FAIL(GrB_OUT_OF_MEMORY, "the result would have over 2^64 entries");
    TRY(convert_to_list(scope, &a, false));
    TRY(convert_to_list(scope, &b, false));
    TRY(convert_to_one_width(scope, (Entries *[]){&a, &b, NULL}, larger(t->count, larger(t->nrows, t->ncols))));
    t->wide = a.wide;
    Program *program;
    Buffer *a_rows;
    Buffer *b_rows;
    Buffer *from_a;
    Buffer *from_b;
    Buffer **const outputs[] = {&t->rows, &t->cols, &from_a, &from_b};
    TRY(program_for_width(scope, kernel_ops_kronecker, t->wide, &program));
    TRY(find_own_rows(scope, program, &a, &a_rows));
    TRY(find_own_rows(scope, program, &b, &b_rows));
    for (size_t i = 0; i < sizeof outputs / sizeof outputs[0]; i++)
        TRY(buffer_new(scope, t->count, index_size(t->wide), outputs[i]));
    TRY(launch(scope, program, "pair_entries", tiles_of(t->count),
               ARGS(IDX(a.count), BUF(a_rows), BUF(a.cols), IDX(b.count), BUF(b_rows), BUF(b.cols), IDX(b.nrows),
                    IDX(b.ncols), BUF(t->rows), BUF(t->cols), BUF(from_a), BUF(from_b))));
    Mapping mapping = {op, t->count, .wide = t->wide};
    TRY(gather_operand(scope, op, &a, from_a, t->count, &mapping.x));
    TRY(gather_operand(scope, op, &b, from_b, t->count, &mapping.y));
    return evaluate_terms(scope, mapping, mask, t);
}

static GrB_Info multiply_listed_pairs(Scope *scope, const Operator *op, Entries a, Entries b, const StoredMask *mask,
                                      Entries *t) {
    *t = mask->store->entries;
    TRY(convert_to_list(scope, t, false));
    if (op->positional) TRY(convert_to_list(scope, &a, false));
    if (op->positional) TRY(convert_to_list(scope, &b, false));
    TRY(convert_to_one_width(scope, (Entries *[]){&a, &b, t, NULL}, 0));
    Mapping mapping = {op, t->count, .wide = t->wide};
    Program *program;
    Buffer *from_a;
    Buffer *from_b;
    TRY(program_for_width(scope, kernel_ops_kronecker, t->wide, &program));
    TRY(buffer_new(scope, t->count, 1, &mapping.present));
    TRY(buffer_new(scope, t->count, index_size(t->wide), &from_a));
    TRY(buffer_new(scope, t->count, index_size(t->wide), &from_b));
    TRY(launch(scope, program, "find_factors", tiles_of(t->count),
               ARGS(IDX(t->count), BUF(t->rows), BUF(t->cols), OPERAND_ARGS(&a), OPERAND_ARGS(&b), IDX(b.nrows),
                    IDX(b.ncols), BUF(mapping.present), BUF(from_a), BUF(from_b))));
    TRY(gather_operand(scope, op, &a, from_a, t->count, &mapping.x));
    TRY(gather_operand(scope, op, &b, from_b, t->count, &mapping.y));
    return evaluate_terms(scope, mapping, mask, t);
}

/* C<Mask> = accum(C, the Kronecker product of A and B) */
static GrB_Info kronecker(Scope *scope, Target target, const Operator *op, Container *A, Container *B) {
    const bool transpose_a = target.options.transpose_first;
    const bool transpose_b = target.options.transpose_second;
    GrB_Index nrows;
    GrB_Index ncols;
    TRY(check_operands(scope, &op, A, B));
    if (__builtin_mul_overflow(rows_of(A, transpose_a), rows_of(B, transpose_b), &nrows) ||
        __builtin_mul_overflow(cols_of(A, transpose_a), cols_of(B, transpose_b), &ncols))
        return FAIL(GrB_DIMENSION_MISMATCH, "the result would have a dimension over the limit of 2^60");
    TRY(target_check(scope, &target, op->ztype, nrows, ncols));
    if (target_admits_nothing(&target)) return target_write_nothing(scope, &target);

    Store *a;
    Store *b;
    StoredMask mask;
    Entries result = no_entries(&target.output->shape, op->ztype);
    TRY(read_operand(scope, A, transpose_a, &a));
    TRY(read_operand(scope, B, transpose_b, &b));
    TRY(target_mask(scope, &target, &mask));
    const bool is_listed_by_mask =
        mask_lists_result(&mask) && mask.store->entries.count / larger(a->entries.count, 1) < b->entries.count;
    if (a->entries.count > 0 && b->entries.count > 0 && (!is_listed_by_mask || mask.store->entries.count > 0))
        TRY((is_listed_by_mask ? multiply_listed_pairs : multiply_all_pairs)(scope, op, a->entries, b->entries, &mask,
                                                                             &result));
    return target_write(scope, &target, &result, true);
}

#define KRONECKER(Algebra)                                                                                             \
    GrB_Info GrB_Matrix_kronecker_##Algebra(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_##Algebra op,       \
                                            GrB_Matrix A, GrB_Matrix B, GrB_Descriptor desc) {                         \
        RETURN_SCOPED(C, kronecker(&scope, TARGET(C, mask, accum, desc), multiply_of_##Algebra(op), CONTAINER(A),      \
                                   CONTAINER(B)));                                                                     \
    }
KRONECKER(BinaryOp)
KRONECKER(Monoid)
KRONECKER(Semiring)
