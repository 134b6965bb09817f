#include "operations.h"

#include "../support/harness.h"

#include <clgraphblas_opencl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 64, FULL_COLUMNS = 4, TINY = 8, MOST_ENTRIES = N * N };

#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        const GrB_Info tried = (call);                                                                                 \
        if (tried != GrB_SUCCESS) return tried;                                                                        \
    } while (0)

#define RING GrB_PLUS_TIMES_SEMIRING_INT32
#define PLUS GrB_PLUS_INT32

static const GrB_Index some[TINY] = {9, 3, 60, 3, 17, 0, 41, 63};
static const GrB_Index distinct[TINY] = {9, 3, 60, 4, 17, 0, 41, 63};
static const GrB_Index offsets[] = {0, 3, 3, TINY};
static const int32_t values[TINY] = {5, 1, 8, 2, 7, 3, 6, 4};

static uint64_t mix(uint64_t hash, uint64_t item) { return random_bits(&(Random){hash ^ item}); }

static GrB_Info hash_matrix(GrB_Matrix A, uint64_t *hash) {
    GrB_Index rows[MOST_ENTRIES];
    GrB_Index cols[MOST_ENTRIES];
    int32_t entries[MOST_ENTRIES];
    GrB_Index count = A ? MOST_ENTRIES : 0;
    if (A) TRY(GrB_Matrix_extractTuples(rows, cols, entries, &count, A));
    for (GrB_Index k = 0; k < count; k++) *hash = mix(mix(mix(*hash, rows[k]), cols[k]), (uint64_t)entries[k]);
    *hash = mix(*hash, A != NULL);
    return GrB_SUCCESS;
}

static GrB_Info hash_vector(GrB_Vector v, uint64_t *hash) {
    GrB_Index indices[MOST_ENTRIES];
    double entries[MOST_ENTRIES];
    GrB_Index count = v ? MOST_ENTRIES : 0;
    if (v) TRY(GrB_Vector_extractTuples(indices, entries, &count, v));
    for (GrB_Index k = 0; k < count; k++) *hash = mix(mix(*hash, indices[k]), (uint64_t)llround(entries[k] * 65536));
    *hash = mix(*hash, v != NULL);
    return GrB_SUCCESS;
}

static GrB_Info export_columns(const Inputs *in, Outputs *out) {
    GrB_Index starts[N + 1];
    GrB_Index rows[MOST_ENTRIES];
    int32_t entries[MOST_ENTRIES];
    GrB_Index sizes[] = {N + 1, MOST_ENTRIES, MOST_ENTRIES};
    TRY(GrB_Matrix_export(starts, rows, entries, &sizes[0], &sizes[1], &sizes[2], GrB_CSC_FORMAT, in->A));
    out->number = starts[N / 2];
    for (GrB_Index k = 0; k < sizes[1]; k++) out->number = mix(mix(out->number, rows[k]), (uint64_t)entries[k]);
    return GrB_SUCCESS;
}

static GrB_Info serialise(const Inputs *in, Outputs *out) {
    char bytes[16 * MOST_ENTRIES];
    GrB_Index size = sizeof bytes;
    TRY(GrB_Matrix_serialize(bytes, &size, in->A));
    out->number = size == in->serialised_size && memcmp(bytes, in->serialised, size) == 0;
    return GrB_SUCCESS;
}

static GrB_Info take_vector(Outputs *out) {
    cl_mem taken;
    TRY(clgb_Vector_take(&taken, NULL, out->w));
    return clReleaseMemObject(taken) == CL_SUCCESS ? GrB_SUCCESS : GrB_PANIC;
}

static GrB_Info take_and_wrap(const Inputs *in, Outputs *out) {
    GrB_Matrix copy;
    clgb_Csr csr;
    TRY(GrB_Matrix_dup(&copy, in->A));
    GrB_Info info = clgb_Matrix_take(&csr, copy);
    GrB_free(&copy);
    TRY(info);
    info = clgb_Matrix_wrap(&out->made_matrix, &csr);
    clReleaseMemObject(csr.offsets);
    clReleaseMemObject(csr.cols);
    clReleaseMemObject(csr.values);
    return info;
}

static GrB_Info scale_rows(const Inputs *in, Outputs *out) {
    GrB_Matrix D;
    TRY(GrB_Matrix_diag(&D, in->dense, 0));
    const GrB_Info info = GrB_mxm(out->C, NULL, NULL, RING, D, in->A, NULL);
    GrB_free(&D);
    return info;
}

/* Often enough for the sum to be held dense. */
static GrB_Info accumulate_often(const Inputs *in, Outputs *out) {
    GrB_Vector sum;
    TRY(GrB_Vector_new(&sum, GrB_INT32, N));
    GrB_Info info = GrB_assign(sum, NULL, NULL, 1, distinct, 3, NULL);
    for (GrB_Index k = 0; k < N / 2 && info == GrB_SUCCESS; k++)
        info = GrB_assign(sum, NULL, PLUS, in->sparse, GrB_ALL, N, NULL);
    if (info == GrB_SUCCESS) info = GrB_Vector_dup(&out->made_vector, sum);
    GrB_free(&sum);
    return info;
}

static GrB_Info remove_and_multiply(const Inputs *in, GrB_Matrix row, GrB_Vector x, GrB_Vector sum) {
    enum { ROUNDS = 3, REMOVED = 24 };
    TRY(GrB_assign(x, NULL, NULL, 2, GrB_ALL, MOST_ENTRIES, NULL));
    for (GrB_Index round = 0; round < ROUNDS; round++) {
        for (GrB_Index k = 0; k < REMOVED; k++) TRY(GrB_Matrix_removeElement(row, 0, k * ROUNDS + round));
        TRY(GrB_mxv(sum, NULL, PLUS, RING, row, x, in->sliced_coo));
    }
    return GrB_SUCCESS;
}

/* The matrix as one row, which is long enough to get holes. */
static GrB_Info lose_entries_of_a_long_row(const Inputs *in, Outputs *out) {
    GrB_Matrix row = NULL;
    GrB_Vector x = NULL;
    GrB_Vector sum = NULL;
    GrB_Info info = GxB_Matrix_reshapeDup(&row, in->A, false, 1, MOST_ENTRIES, NULL);
    if (!info) info = GrB_Vector_new(&x, GrB_INT32, MOST_ENTRIES);
    if (!info) info = GrB_Vector_new(&sum, GrB_INT32, 1);
    if (!info) info = remove_and_multiply(in, row, x, sum);
    if (!info) info = GrB_Vector_extractElement(&out->number, sum, 0);
    GrB_free(&sum);
    GrB_free(&x);
    GrB_free(&row);
    return info;
}

static GrB_Info split_and_concat(const Inputs *in, Outputs *out) {
    const GrB_Index sides[] = {N / 4, N - N / 4};
    GrB_Matrix tiles[2];
    TRY(GxB_Matrix_split(tiles, 1, 2, &(GrB_Index){N}, sides, in->A, NULL));
    const GrB_Info info = GxB_Matrix_concat(out->C, (GrB_Matrix[]){tiles[1], tiles[0]}, 1, 2, NULL);
    GrB_free(&tiles[0]);
    GrB_free(&tiles[1]);
    return info;
}

static GrB_Info unpack_and_pack(const Inputs *in, GrB_Matrix packed, bool by_col) {
    GrB_Matrix copy;
    GrB_Index *starts = NULL;
    GrB_Index *rows = NULL;
    void *entries = NULL;
    GrB_Index sizes[3];
    TRY(GrB_Matrix_dup(&copy, in->A));
    GrB_Info info =
        GxB_Matrix_unpack_CSC(copy, &starts, &rows, &entries, &sizes[0], &sizes[1], &sizes[2], NULL, NULL, NULL);
    if (info == GrB_SUCCESS)
        info = (by_col ? GxB_Matrix_pack_CSC : GxB_Matrix_pack_CSR)(packed, &starts, &rows, &entries, sizes[0],
                                                                    sizes[1], sizes[2], false, false, NULL);
    free(starts);
    free(rows);
    free(entries);
    GrB_free(&copy);
    return info;
}

/* The product scatters its terms, and the sum then wants the rows. */
static GrB_Info use_columns(const Inputs *in, Outputs *out) {
    GrB_Matrix columns;
    GrB_Vector least = NULL;
    TRY(GrB_Matrix_new(&columns, GrB_INT32, N, N));
    GrB_Info info = unpack_and_pack(in, columns, true);
    if (!info) info = GrB_Vector_new(&least, GrB_INT32, N);
    if (!info) info = GrB_mxv(least, NULL, NULL, GrB_MIN_PLUS_SEMIRING_INT32, columns, in->dense, NULL);
    if (!info) info = GrB_reduce(out->w, least, NULL, GrB_PLUS_MONOID_INT32, columns, NULL);
    GrB_free(&least);
    GrB_free(&columns);
    return info;
}

/* Once it has recurred, each call pads the list that the one before left uncounted. */
static GrB_Info go_on_uncounted(const Inputs *in, Outputs *out) {
    GrB_Matrix sum;
    TRY(GrB_Matrix_new(&sum, GrB_INT32, N, N));
    GrB_Info info = GrB_eWiseAdd(sum, NULL, NULL, PLUS, in->A, in->B, NULL);
    if (!info) info = GrB_eWiseAdd(sum, NULL, NULL, PLUS, sum, in->A, NULL);
    if (!info) info = GrB_apply(out->C, NULL, PLUS, PLUS, sum, 1, NULL);
    GrB_free(&sum);
    return info;
}

static GrB_Info unload_vector(Outputs *out) {
    void *entries = NULL;
    GrB_Type type;
    uint64_t size;
    int handling;
    const GrB_Info info = GxB_Vector_unload(out->w, &entries, &type, &out->number, &size, &handling, NULL);
    free(entries);
    return info;
}

/* Unloads a copy of A, with its values going to `x` if that is given, and then loads `loaded` if that is. */
static GrB_Info use_container(const Inputs *in, GrB_Vector x, GrB_Matrix loaded) {
    GxB_Container container;
    GrB_Matrix copy = NULL;
    TRY(GxB_Container_new(&container));
    const GrB_Vector own = container->x;
    if (x) container->x = x;
    GrB_Info info = GrB_Matrix_dup(&copy, in->A);
    if (!info) info = GxB_unload_Matrix_into_Container(copy, container, NULL);
    if (!info && loaded) info = GxB_load_Matrix_from_Container(loaded, container, NULL);
    container->x = own;
    GxB_Container_free(&container);
    GrB_free(&copy);
    return info;
}

/* The selection is not compacted before the write. */
static GrB_Info accumulate_selection(const Inputs *in, Outputs *out) {
    GrB_Vector chosen;
    TRY(GrB_Vector_new(&chosen, GrB_INT32, N));
    GrB_Info info = GrB_select(chosen, NULL, NULL, GrB_ROWGT, in->sparse, 10, NULL);
    if (!info) info = GrB_eWiseMult(chosen, NULL, NULL, PLUS, chosen, in->dense, NULL);
    if (!info) info = GrB_assign(out->w, chosen, PLUS, chosen, GrB_ALL, N, GrB_DESC_S);
    GrB_free(&chosen);
    return info;
}

/* On a matrix of its own, so that every run takes the same steps. The last call replays, or chains its terms. */
static GrB_Info repeat_product(const Inputs *in, Outputs *out, GrB_Vector x, GrB_Descriptor desc) {
    GrB_Matrix A;
    GrB_Vector y = NULL;
    TRY(GrB_Matrix_new(&A, GrB_INT32, N, N));
    GrB_Info info = GrB_eWiseAdd(A, NULL, NULL, PLUS, in->A, in->B, NULL);
    if (!info) info = GrB_Vector_new(&y, GrB_INT32, N);
    for (int round = 0; round < 3 && !info; round++)
        info = GrB_vxm(round < 2 ? y : out->w, NULL, NULL, RING, x, A, desc);
    GrB_free(&y);
    GrB_free(&A);
    return info;
}

/* Often enough for the product to wait for the sum, and then to do it. */
static GrB_Info end_product_in_chain(const Inputs *in, Outputs *out) {
    enum { ROUNDS = 30 };
    GrB_Vector sum;
    GrB_Vector y = NULL;
    TRY(GrB_Vector_dup(&sum, in->dense));
    GrB_Info info = GrB_Vector_new(&y, GrB_INT32, N);
    for (int round = 0; round < ROUNDS && !info; round++) {
        info = GrB_mxv(y, NULL, NULL, RING, in->A, sum, NULL);
        if (!info) info = GrB_eWiseAdd(sum, NULL, NULL, GrB_BXOR_INT32, sum, y, NULL);
    }
    if (!info) info = GrB_Vector_dup(&out->made_vector, sum);
    GrB_free(&y);
    GrB_free(&sum);
    return info;
}

/* clang-format off */
#define OPERATIONS(X) \
    X(mxm, GrB_mxm(out->C, NULL, PLUS, RING, in->A, in->B, NULL)) \
    X(mxm_masked, GrB_mxm(out->C, in->B, NULL, RING, in->A, out->C, GrB_DESC_ST1)) \
    X(mxm_full, GrB_mxm(out->tall, NULL, NULL, RING, in->A, in->full, NULL)) \
    X(mxv, GrB_mxv(out->w, NULL, NULL, RING, in->A, in->dense, NULL)) \
    X(mxm_by_vectors, GrB_mxm(out->changed, NULL, NULL, RING, in->tiny, in->tiny, in->by_vectors)) \
    X(mxm_split, GrB_mxm(out->changed, NULL, NULL, RING, in->tiny, in->tiny, in->split)) \
    X(form_made, GrB_mxv(out->w, NULL, PLUS, RING, in->A, in->dense, in->sliced_coo)) \
    X(form_with_holes, lose_entries_of_a_long_row(in, out)) \
    X(vxm_pushed, GrB_vxm(out->w, NULL, NULL, RING, in->sparse, in->A, in->push)) \
    X(add, GrB_eWiseAdd(out->C, in->B, PLUS, PLUS, in->A, in->A, GrB_DESC_T1)) \
    X(add_on_host, GrB_eWiseAdd(out->C, NULL, NULL, in->on_host, in->A, in->B, NULL)) \
    X(multiply_fallibly, GrB_eWiseMult(out->w, NULL, NULL, in->fallible, in->dense, in->sparse, NULL)) \
    X(map2, clgb_Matrix_map2(out->C, NULL, NULL, in->map2, in->A, in->B, NULL, NULL)) \
    X(apply, GrB_apply(out->C, NULL, NULL, PLUS, in->A, 3, NULL)) \
    X(vxm_chained, repeat_product(in, out, in->sparse, in->push)) \
    X(vxm_replayed, repeat_product(in, out, in->dense, NULL)) \
    X(form_with_ending, end_product_in_chain(in, out)) \
    X(selection_written_in_place, accumulate_selection(in, out)) \
    X(select, GrB_select(out->C, NULL, NULL, GrB_TRIL, in->A, 0, NULL)) \
    X(reduce_rows, GrB_reduce(out->w, NULL, NULL, GrB_PLUS_MONOID_INT32, in->A, NULL)) \
    X(reduce_to_scalar, GrB_reduce(out->s, PLUS, GrB_PLUS_MONOID_INT32, in->A, NULL)) \
    X(reduce_to_host, GrB_reduce(&out->number, NULL, GrB_PLUS_MONOID_INT32, in->dense, NULL)) \
    X(transpose, GrB_transpose(out->C, NULL, NULL, in->A, NULL)) \
    X(extract, GrB_extract(out->tall, NULL, NULL, in->A, GrB_ALL, N, some, FULL_COLUMNS, NULL)) \
    X(assign, GrB_assign(out->C, NULL, NULL, in->tiny, some, TINY, distinct, TINY, NULL)) \
    X(assign_row, GrB_Row_assign(out->C, NULL, NULL, in->sparse, 5, GrB_ALL, N, NULL)) \
    X(assign_in_place, GrB_assign(out->w, NULL, PLUS, in->sparse, GrB_ALL, N, NULL)) \
    X(kronecker, GrB_kronecker(out->C, NULL, NULL, PLUS, in->tiny, in->tiny, NULL)) \
    X(gather, clgb_Vector_gather(out->w, NULL, NULL, in->dense, in->index, NULL)) \
    X(build, GrB_Matrix_build(out->empty, some, some, values, TINY, PLUS)) \
    X(build_from, clgb_Matrix_build_from(out->empty, in->index, in->index, in->dense, PLUS)) \
    X(to_vectors, clgb_Matrix_to_vectors(&out->vertices, NULL, &out->made_vector, in->tiny)) \
    X(resize, GrB_Matrix_resize(out->C, N / 2, N + 1)) \
    X(diag, GrB_Matrix_diag(&out->made_matrix, in->sparse, 0)) \
    X(dup, GrB_Matrix_dup(&out->made_matrix, in->A)) \
    X(set_format, clgb_Matrix_set_format(out->C, CLGB_COO)) \
    X(set_element, GrB_Matrix_setElement(out->C, 7, 1, 2)) \
    X(extract_element, GrB_Vector_extractElement(&out->number, out->w, 9)) \
    X(apply_pending, GrB_Matrix_nvals(&out->number, out->changed)) \
    X(product_after_changes, GrB_vxm(out->w, NULL, NULL, RING, in->dense, out->edited, NULL)) \
    X(push_after_changes, GrB_vxm(out->w, NULL, NULL, RING, in->sparse, out->edited, NULL)) \
    X(row_dots, GrB_mxv(out->w, in->sparse, NULL, RING, out->edited, in->dense, NULL)) \
    X(add_after_changes, GrB_assign(out->edited, NULL, PLUS, in->tiny, some, TINY, distinct, TINY, NULL)) \
    X(grow, GrB_Matrix_resize(out->edited, N + 1, N + 1)) \
    X(grow_full_vector, GrB_Vector_resize(out->w, N + 1)) \
    X(grow_dense_matrix, GrB_Matrix_resize(out->dense, N + 1, N)) \
    X(scale, scale_rows(in, out)) \
    X(dense_product, GrB_mxv(out->w, NULL, NULL, RING, out->dense, in->dense, NULL)) \
    X(dense_line_in_place, GrB_Col_assign(out->dense, NULL, NULL, in->sparse, GrB_ALL, N, 5, NULL)) \
    X(add_to_dense_line, GrB_Row_assign(out->dense, NULL, PLUS, in->sparse, 5, GrB_ALL, N, NULL)) \
    X(masked_dense_product, GrB_mxv(out->w, in->sparse, NULL, RING, out->dense, in->dense, NULL)) \
    X(accumulate_often, accumulate_often(in, out)) \
    X(dense_entry_in_place, GrB_Matrix_nvals(&out->number, out->dense)) \
    X(extract_tuples, hash_matrix(in->A, &out->number)) \
    X(import, GrB_Matrix_import(&out->made_matrix, GrB_INT32, 3, N, offsets, distinct, values, 4, TINY, TINY, GrB_CSR_FORMAT)) \
    X(upload, clgb_Matrix_upload(&out->made_matrix, &(clgb_Arrays){GrB_INT32, GrB_UINT64, GrB_CSC_FORMAT, N, 3, TINY, (void *)offsets, (void *)distinct, (void *)values}, GrB_PLUS_INT32)) \
    X(export, export_columns(in, out)) \
    X(take_vector, take_vector(out)) \
    X(take_and_wrap, take_and_wrap(in, out)) \
    X(serialise, serialise(in, out)) \
    X(deserialise, GrB_Matrix_deserialize(&out->made_matrix, NULL, in->serialised, in->serialised_size)) \
    X(subassign, GxB_subassign(out->C, in->tiny, NULL, 2, distinct, TINY, distinct, TINY, NULL)) \
    X(sort, GxB_Matrix_sort(out->C, out->empty, GrB_LT_INT32, in->A, NULL)) \
    X(split_and_concat, split_and_concat(in, out)) \
    X(reshape, GxB_Matrix_reshape(out->C, true, N / 2, 2 * (GrB_Index)N, NULL)) \
    X(unpack_and_pack, unpack_and_pack(in, out->C, false)) \
    X(use_columns, use_columns(in, out)) \
    X(go_on_uncounted, go_on_uncounted(in, out)) \
    X(unload, use_container(in, out->list, NULL)) \
    X(unload_vector, unload_vector(out)) \
    X(load, use_container(in, NULL, out->C)) \
    X(tuples_to_vectors, GxB_Vector_extractTuples_Vector(out->list, out->w, in->sparse, NULL)) \
    X(generate, clgb_Matrix_generate(&out->made_matrix, GrB_FP32, "road-5")) \
    X(read_market, clgb_Matrix_read(&out->made_matrix, GrB_INT32, in->market)) \
    X(read_edges, clgb_Graph_read(&out->made_matrix, &out->vertices, GrB_INT32, NULL, in->edges)) \
    X(write_market, clgb_Matrix_write(in->tiny, out->path)) \
    X(bfs, clgb_bfs(&out->made_vector, &out->vertices, in->tiny, 0)) \
    X(sssp, clgb_sssp(&out->made_vector, in->tiny, 0)) \
    X(pagerank, clgb_pagerank(&out->made_vector, in->tiny, 0.85, 1)) \
    X(wcc, clgb_wcc(&out->made_vector, in->tiny)) \
    X(lcc, clgb_lcc(&out->made_vector, in->tiny)) \
    X(triangles, clgb_triangles(&out->number, in->tiny)) \
    X(cdlp, clgb_cdlp(&out->made_vector, in->tiny, 1))

#define DEFINE(name, call) static GrB_Info run_##name(const Inputs *in, Outputs *out) { (void)in; return call; }
#define LIST(name, call) {#name, run_##name},
OPERATIONS(DEFINE)
const Operation operations[] = {OPERATIONS(LIST)};
const size_t operation_count = COUNT(operations);
/* clang-format on */

static void subtract(void *z, const void *x, const void *y) {
    *(int32_t *)z = *(const int32_t *)x - *(const int32_t *)y;
}

/* A row in eight is empty. */
static GrB_Matrix random_matrix(Random *random, GrB_Index nrows, GrB_Index ncols, uint64_t sparsity) {
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, GrB_INT32, nrows, ncols));
    for (GrB_Index p = 0; p < nrows * ncols; p++)
        if (sparsity == 1 || (p / ncols % 8 != 7 && one_in(random, sparsity)))
            OK(GrB_Matrix_setElement(A, (int32_t)random_below(random, 9) + 1, p / ncols, p % ncols));
    OK(GrB_wait(A, GrB_MATERIALIZE));
    return A;
}

static GrB_Vector random_vector(Random *random, GrB_Index step) {
    GrB_Vector v;
    GrB_Index count;
    OK(GrB_Vector_new(&v, GrB_INT32, N));
    for (GrB_Index i = 0; i < N; i += step) OK(GrB_Vector_setElement(v, (int32_t)random_below(random, N), i));
    OK(GrB_Vector_nvals(&count, v));
    OK(GrB_wait(v, GrB_MATERIALIZE));
    return v;
}

Inputs inputs_new(void) {
    Random random = {1};
    Inputs in = {0};
    in.A = random_matrix(&random, N, N, 8);
    in.B = random_matrix(&random, N, N, 12);
    in.full = random_matrix(&random, N, FULL_COLUMNS, 1);
    in.tiny = random_matrix(&random, TINY, TINY, 2);
    in.dense = random_vector(&random, 1);
    in.sparse = random_vector(&random, 20);
    in.index = random_vector(&random, 1);
    OK(GrB_BinaryOp_new(&in.on_host, subtract, GrB_INT32, GrB_INT32, GrB_INT32));
    OK(clgb_BinaryOp_new(&in.fallible, GrB_INT32, GrB_INT32, GrB_INT32, "f",
                         "int f(int *z, const int *x, const int *y) { return (*z = *x * *y) < 0 ? -1 : 0; }"));
    OK(clgb_Map2Op_new(&in.map2, GrB_INT32, GrB_INT32, GrB_INT32, NULL, CLGB_WHERE_EITHER, "f",
                       "int f(int *z, const int *x, const int *y, const void *p) { return (*z = x ? *x : *y) > 4; }"));
    OK(GrB_Descriptor_new(&in.push));
    OK(GrB_set(in.push, CLGB_PUSH, CLGB_DIRECTION));
    in.sliced_coo = forcing(CLGB_SLICED_COO);
    in.by_vectors = forcing(CLGB_VECTOR_PRODUCTS);
    in.split = forcing(CLGB_SPLIT_K);
    snprintf(in.market, sizeof in.market, "%s", scratch_path("A.mtx.gz"));
    snprintf(in.edges, sizeof in.edges, "%s", scratch_file("graph.e", "70 5 2\n5 9 1\n70 5 4\n"));
    scratch_file("graph.v", "8\n");
    OK(clgb_Matrix_write(in.A, in.market));
    OK(GrB_Matrix_serializeSize(&in.serialised_size, in.A));
    in.serialised = allocate(in.serialised_size, 1);
    OK(GrB_Matrix_serialize(in.serialised, &in.serialised_size, in.A));
    return in;
}

void inputs_free(Inputs *in) {
    GrB_Matrix *const matrices[] = {&in->A, &in->B, &in->full, &in->tiny};
    GrB_Vector *const vectors[] = {&in->dense, &in->sparse, &in->index};
    for (size_t i = 0; i < COUNT(matrices); i++) GrB_free(matrices[i]);
    for (size_t i = 0; i < COUNT(vectors); i++) GrB_free(vectors[i]);
    GrB_free(&in->on_host);
    GrB_free(&in->fallible);
    GrB_free(&in->push);
    GrB_free(&in->sliced_coo);
    GrB_free(&in->by_vectors);
    GrB_free(&in->split);
    clgb_Map2Op_free(&in->map2);
    free(in->serialised);
}

GrB_Info outputs_new(const Inputs *in, const char *path, Outputs *out) {
    *out = (Outputs){.path = path};
    TRY(GrB_Matrix_dup(&out->C, in->B));
    TRY(GrB_Matrix_dup(&out->tall, in->full));
    TRY(GrB_Matrix_dup(&out->changed, in->tiny));
    TRY(GrB_Matrix_setElement(out->changed, 7, 7, 2));
    TRY(GrB_Matrix_dup(&out->edited, in->A));
    TRY(GrB_Matrix_setElement(out->edited, 7, 7, 2));
    TRY(GrB_Matrix_removeElement(out->edited, 0, 0));
    TRY(GrB_Matrix_dup(&out->dense, in->A));
    TRY(clgb_Matrix_set_format(out->dense, CLGB_DENSE));
    TRY(GrB_Matrix_setElement(out->dense, 7, 7, 2));
    TRY(GrB_Matrix_new(&out->empty, GrB_INT32, N, N));
    TRY(GrB_Scalar_new(&out->s, GrB_INT32));
    TRY(GrB_Scalar_setElement(out->s, 5));
    TRY(GrB_Vector_new(&out->list, GrB_INT32, 0));
    TRY(GrB_Vector_new(&out->w, GrB_INT32, N));
    TRY(GrB_apply(out->w, NULL, NULL, PLUS, in->dense, 1, NULL)); /* arrays of its own, to be written in place */
    return GrB_wait(out->w, GrB_MATERIALIZE);
}

#define MATRICES(out, OF)                                                                                              \
    {                                                                                                                  \
        OF(out)->C, OF(out)->tall, OF(out)->changed, OF(out)->edited, OF(out)->dense, OF(out)->empty,                  \
            OF(out)->made_matrix                                                                                       \
    }
#define VECTORS(out, OF)                                                                                               \
    { OF(out)->w, OF(out)->list, OF(out)->made_vector, OF(out)->vertices }

void outputs_free(Outputs *out) {
    GrB_Matrix *const matrices[] = MATRICES(out, &);
    GrB_Vector *const vectors[] = VECTORS(out, &);
    for (size_t i = 0; i < COUNT(matrices); i++) GrB_free(matrices[i]);
    for (size_t i = 0; i < COUNT(vectors); i++) GrB_free(vectors[i]);
    GrB_free(&out->s);
}

GrB_Info fingerprint(const Outputs *out, uint64_t *hash) {
    const GrB_Matrix matrices[] = MATRICES(out, );
    const GrB_Vector vectors[] = VECTORS(out, );
    TRY(GrB_Scalar_extractElement(hash, out->s));
    for (size_t i = 0; i < COUNT(matrices); i++) TRY(hash_matrix(matrices[i], hash));
    for (size_t i = 0; i < COUNT(vectors); i++) TRY(hash_vector(vectors[i], hash));
    *hash = mix(*hash, out->number);
    return GrB_SUCCESS;
}

GrB_Info result_of(const Operation *operation, const Inputs *in, const char *path, uint64_t *hash) {
    Outputs out;
    GrB_Info info = outputs_new(in, path, &out);
    if (info == GrB_SUCCESS) info = operation->run(in, &out);
    if (info == GrB_SUCCESS) info = fingerprint(&out, hash);
    outputs_free(&out);
    return info;
}
