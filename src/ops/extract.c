#include "ops/extract.h"

#include "storage/short_part.h"

static GrB_Info write_region(Scope *scope, const Target *target, Container *A, LookUp wanted) {
    const uint64_t size = wanted.transposed ? guess_region(A, wanted.cols.count, wanted.rows.count)
                                            : guess_region(A, wanted.rows.count, wanted.cols.count);
    Store *lead;
    Entries e;
    TRY(target_lead(scope, target, size, &lead));
    wanted.positions = lead ? &lead->entries : NULL;
    bool is_done = false;
    if (!lead) TRY(part_if_short(scope, A, &wanted, false, &e, &is_done));
    if (!is_done) TRY(part_extract(scope, A, &wanted, &e));
    return target_write(scope, target, &e, false);
}

GrB_Info extract_matrix(Scope *scope, Target target, Container *A, Indices row_indices, Indices col_indices) {
    const bool transposed = target.options.transpose_first;
    IndexList rows;
    IndexList cols;
    TRY(container_use(scope, A, "the input"));
    TRY(index_list_open(row_indices, rows_of(A, transposed), "the row indices", &rows));
    TRY(index_list_open(col_indices, cols_of(A, transposed), "the column indices", &cols));
    TRY(target_check(scope, &target, A->shape.type, rows.count, cols.count));
    if (target_admits_nothing(&target)) return target_write_nothing(scope, &target);

    TRY(index_lists_load(scope, &rows, "the column indices", &cols));
    return write_region(scope, &target, A, (LookUp){rows, cols, .transposed = transposed});
}

GrB_Info extract_vector(Scope *scope, Target target, Container *A, Indices indices, GrB_Index col) {
    TRY(container_use(scope, A, "the input"));
    const bool from_matrix = !is_vector(&A->shape);
    const bool is_row = !from_matrix || target.options.transpose_first;
    IndexList list;
    TRY(check_line(A, is_row, col));
    TRY(index_list_open(indices, rows_of(A, is_row), "the indices", &list));
    TRY(target_check(scope, &target, A->shape.type, 1, list.count));
    if (target_admits_nothing(&target)) return target_write_nothing(scope, &target);

    Entries e;
    TRY(index_list_load(scope, "the indices", &list));
    if (!from_matrix) return write_region(scope, &target, A, (LookUp){.rows = index_range(0, 1, 1), .cols = list});
    const Axis axis = is_row ? ROWS : COLUMNS;
    bool is_long = false;
    Store *lead;
    TRY(target_lead(scope, &target, list.count, &lead));
    if (lead) TRY(find_if_line_dwarfs(scope, A, axis, lead->entries.count, &is_long));
    const LookUp wanted = line_of(A, axis, col, &list);
    bool is_done = false;
    if (!is_long) TRY(part_if_short(scope, A, &wanted, true, &e, &is_done));
    if (!is_done) TRY(part_line(scope, A, axis, col, &list, is_long ? &lead->entries : NULL, &e));
    return target_write(scope, &target, &e, false);
}

/* w<mask> = accum(w, u(index)) */
static GrB_Info gather(Scope *scope, Target target, Container *u, Container *index) {
    TRY(container_use(scope, u, "the input"));
    TRY(container_use(scope, index, "the index vector"));
    TRY(check_holds_indices(index, "the index vector"));
    TRY(target_check(scope, &target, u->shape.type, 1, index->shape.ncols));
    if (target_admits_nothing(&target)) return target_write_nothing(scope, &target);

    Store *input;
    Store *indices;
    TRY(container_read(scope, u, &input));
    TRY(container_read(scope, index, &indices));
    Entries e = input->entries;
    TRY(look_up_vector(scope, &e, &indices->entries));
    return target_write(scope, &target, &e, false);
}

GrB_Info GrB_Matrix_extract(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Matrix A, const GrB_Index *rows,
                            GrB_Index nrows, const GrB_Index *cols, GrB_Index ncols, GrB_Descriptor desc) {
    RETURN_SCOPED(C, extract_matrix(&scope, TARGET(C, mask, accum, desc), CONTAINER(A), INDEX_ARRAY(rows, nrows),
                                    INDEX_ARRAY(cols, ncols)));
}

GrB_Info GrB_Vector_extract(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, const GrB_Index *indices,
                            GrB_Index count, GrB_Descriptor desc) {
    RETURN_SCOPED(w,
                  extract_vector(&scope, TARGET(w, mask, accum, desc), CONTAINER(u), INDEX_ARRAY(indices, count), 0));
}

GrB_Info GrB_Col_extract(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Matrix A, const GrB_Index *rows,
                         GrB_Index nrows, GrB_Index col, GrB_Descriptor desc) {
    RETURN_SCOPED(w, extract_vector(&scope, TARGET(w, mask, accum, desc), CONTAINER(A), INDEX_ARRAY(rows, nrows), col));
}

GrB_Info clgb_Vector_gather(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Vector index,
                            GrB_Descriptor desc) {
    RETURN_SCOPED(w, gather(&scope, TARGET(w, mask, accum, desc), CONTAINER(u), CONTAINER(index)));
}
