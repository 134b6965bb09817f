/* usage: calls PALETTE FIRST_EPISODE END_EPISODE
 * Makes seeded random calls, valid and not, and prints a line for each: what it was, its code and its output. It is
 * built against clGraphBLAS and against SuiteSparse:GraphBLAS, and test_differential.py compares the two. */
#include "extensions.h"

#include <unistd.h>

enum { CALLS_PER_EPISODE = 25 };

static void multiply(World *w) {
    const GrB_Index m = random_size(w);
    const GrB_Index k = random_size(w);
    const GrB_Index n = cols_or_vector(w);
    const Algebra *ring = CHOOSE(w, semiring);
    if (k == 0) return;                                          /* see is_empty */
    if (ring->is_positional && w->sizes[2] == HUGE_SIZE) return; /* SuiteSparse gives a place in its list of rows */
    const bool is_vxm = n == AS_VECTOR && one_in(&w->random, 2);
    const Write t = write_to(w, m, n, NULL);
    const Object *A = is_vxm ? input(w, &t, 1, k, m) : input(w, &t, 0, m, k);
    const Object *B = input(w, &t, 1, k, n);
    finish(w,
           is_vxm           ? GrB_vxm(VECTORS(t), ring->semiring, B->vector, A->matrix, t.desc)
           : n == AS_VECTOR ? GrB_mxv(VECTORS(t), ring->semiring, A->matrix, B->vector, t.desc)
                            : GrB_mxm(MATRICES(t), ring->semiring, A->matrix, B->matrix, t.desc),
           t.output, ring->exactness);
}

static void elementwise(World *w) {
    const GrB_Index m = random_size(w);
    const GrB_Index n = cols_or_vector(w);
    const Algebra *op = CHOOSE(w, binary);
    const Write t = write_to(w, m, n, NULL);
    const Object *A = input(w, &t, 0, m, n);
    const Object *B = input(w, &t, 1, m, n);
    const uint64_t kind = random_below(&w->random, A == B ? 2 : 3); /* SuiteSparse's union of A with itself is wrong */
    GrB_Scalar alpha = scalar_new(w, false);
    GrB_Scalar beta = scalar_new(w, false);
#define ELEMENTWISE(Kind, field, ...)                                                                                  \
    (kind == 0   ? GrB_##Kind##_eWiseAdd_BinaryOp(__VA_ARGS__, op->binary, A->field, B->field, t.desc)                 \
     : kind == 1 ? GrB_##Kind##_eWiseMult_BinaryOp(__VA_ARGS__, op->binary, A->field, B->field, t.desc)                \
                 : GxB_##Kind##_eWiseUnion(__VA_ARGS__, op->binary, A->field, alpha, B->field, beta, t.desc))
    printf(" kind%" PRIu64, kind);
    finish(w, n == AS_VECTOR ? ELEMENTWISE(Vector, vector, VECTORS(t)) : ELEMENTWISE(Matrix, matrix, MATRICES(t)),
           t.output, op->exactness);
    GrB_free(&alpha);
    GrB_free(&beta);
}

static void apply_or_select(World *w) {
    enum { UNARY, FIRST, SECOND, BY_INDEX, SELECT, SELECT_BY_VALUE, KINDS };
    const GrB_Index m = random_size(w);
    const GrB_Index n = cols_or_vector(w);
    const uint64_t kind = random_below(&w->random, KINDS);
    const Algebra *op = kind == UNARY ? CHOOSE(w, unary) : kind < BY_INDEX ? CHOOSE(w, binary) : CHOOSE(w, index_unary);
    const Write t = write_to(w, m, n, NULL);
    const Object *A = input(w, &t, kind == FIRST, m, n);
    const double value = random_value(w) * !op->needs_zero;
    GrB_Scalar s = scalar_new(w, false);
    if (op->needs_zero) GrB_Scalar_setElement_FP64(s, 0);
    /* SuiteSparse 9.4.5 selects wrongly by value when the input needs a cast. test_pitfalls.c covers that. */
    if (kind >= SELECT && op == w->palette.index_unary && A->domain == &w->palette.usual)
        op = &w->palette.by_usual_value;
#define APPLY(Kind, field, ...)                                                                                        \
    (kind == UNARY      ? GrB_##Kind##_apply(__VA_ARGS__, op->unary, A->field, t.desc)                                 \
     : kind == FIRST    ? GrB_##Kind##_apply_BinaryOp1st_Scalar(__VA_ARGS__, op->binary, s, A->field, t.desc)          \
     : kind == SECOND   ? GrB_##Kind##_apply_BinaryOp2nd_FP64(__VA_ARGS__, op->binary, A->field, value, t.desc)        \
     : kind == BY_INDEX ? GrB_##Kind##_apply_IndexOp_Scalar(__VA_ARGS__, op->index_unary, A->field, s, t.desc)         \
     : kind == SELECT   ? GrB_##Kind##_select_Scalar(__VA_ARGS__, op->index_unary, A->field, s, t.desc)                \
                        : GrB_##Kind##_select_FP64(__VA_ARGS__, op->index_unary, A->field, value, t.desc))
    printf(" kind%" PRIu64, kind);
    finish(w, n == AS_VECTOR ? APPLY(Vector, vector, VECTORS(t)) : APPLY(Matrix, matrix, MATRICES(t)), t.output,
           op->exactness);
    GrB_free(&s);
}

static void reduce_rows(World *w) {
    const GrB_Index m = random_size(w);
    const GrB_Index n = random_size(w);
    const Algebra *op = CHOOSE(w, monoid);
    const Write t = write_to(w, m, AS_VECTOR, NULL);
    const Object *A = input(w, &t, 0, m, n);
    if (!is_empty(A))
        finish(w, GrB_Matrix_reduce_Monoid(VECTORS(t), op->monoid, A->matrix, t.desc), t.output, op->exactness);
}

static void reduce_all(World *w) {
    const GrB_Index m = random_size(w);
    const GrB_Index n = cols_or_vector(w);
    const Algebra *op = CHOOSE(w, monoid);
    const Object *A = operand(w, m, n);
    const GrB_BinaryOp accum = one_in(&w->random, 2) ? NULL : chosen(&w->palette.accum)->binary;
    GrB_Scalar s = scalar_new(w, true);
    double value = random_value(w);
    const GrB_Info info = n == AS_VECTOR ? GrB_Vector_reduce_Monoid_Scalar(s, accum, op->monoid, A->vector, NULL)
                                         : GrB_Matrix_reduce_Monoid_Scalar(s, accum, op->monoid, A->matrix, NULL);
    printf(" -> %d", info);
    if (info == GrB_SUCCESS) print_scalar(s, op->exactness);
    GrB_free(&s);
    if (is_empty(A)) return;
    printf(" -> %d", n == AS_VECTOR ? GrB_Vector_reduce_FP64(&value, accum, op->monoid, A->vector, NULL)
                                    : GrB_Matrix_reduce_FP64(&value, accum, op->monoid, A->matrix, NULL));
    if (op->exactness != ARBITRARY)
        printf(" value%c%.17g", op->exactness == EXACT ? '=' : '~', isnan(value) ? NAN : value + 0);
}

static void extract(World *w) {
    const GrB_Index m = random_size(w);
    const GrB_Index n = cols_or_vector(w);
    const bool is_column = n != AS_VECTOR && n > 0 && one_in(&w->random, 3);
    Indices rows;
    Indices cols = {.length = AS_VECTOR};
    choose_indices(w, m, true, &rows);
    if (n != AS_VECTOR && !is_column) choose_indices(w, n, true, &cols);
    const Write t = write_to(w, rows.length, cols.length, NULL);
    const Object *A = input(w, &t, 0, m, n);
    finish(w,
           n == AS_VECTOR ? GrB_Vector_extract(VECTORS(t), A->vector, rows.items, rows.count, t.desc)
           : is_column
               ? GrB_Col_extract(VECTORS(t), A->matrix, rows.items, rows.count, choose_line(w, n), t.desc)
               : GrB_Matrix_extract(MATRICES(t), A->matrix, rows.items, rows.count, cols.items, cols.count, t.desc),
           t.output, EXACT);
}

static void assign(World *w) {
    const GrB_Index m = random_size(w);
    const GrB_Index n = cols_or_vector(w);
    const uint64_t kind = random_below(&w->random, 3);
    const Write t = write_to(w, m, n, NULL);
    Indices rows;
    Indices cols = {.length = AS_VECTOR};
    choose_indices(w, m, kind == 0 || !t.admits_unlisted, &rows);
    if (n != AS_VECTOR) choose_indices(w, n, kind == 0 || !t.admits_unlisted, &cols);
    const Object *A = kind == 0 ? input(w, &t, 0, rows.length, cols.length) : NULL;
    const double value = random_value(w);
    GrB_Scalar s = scalar_new(w, true);
#define ASSIGN(Kind, field, first, ...)                                                                                \
    (kind == 0   ? GrB_##Kind##_assign(first(t), A->field, __VA_ARGS__, t.desc)                                        \
     : kind == 1 ? GrB_##Kind##_assign_FP64(first(t), value, __VA_ARGS__, t.desc)                                      \
                 : GrB_##Kind##_assign_Scalar(first(t), s, __VA_ARGS__, t.desc))
    printf(" kind%" PRIu64, kind);
    finish(w,
           any_index_error(n == AS_VECTOR
                               ? ASSIGN(Vector, vector, VECTORS, rows.items, rows.count)
                               : ASSIGN(Matrix, matrix, MATRICES, rows.items, rows.count, cols.items, cols.count)),
           t.output, EXACT);
    GrB_free(&s);
}

static void assign_line(World *w) {
    const GrB_Index length = random_size(w);
    const GrB_Index lines = random_size(w);
    const bool is_row = one_in(&w->random, 2);
    if (lines == 0) return;
    const Write t = write_to(w, is_row ? lines : length, is_row ? length : lines, &length);
    Indices list;
    choose_indices(w, length, true, &list);
    const Object *u = operand(w, list.length, AS_VECTOR);
    const GrB_Index line = choose_line(w, lines);
    printf(is_row ? " row" : " column");
    const GrB_Info info = is_row ? GrB_Row_assign(t.output->matrix, t.mask->vector, t.accum, u->vector, line,
                                                  list.items, list.count, t.desc)
                                 : GrB_Col_assign(t.output->matrix, t.mask->vector, t.accum, u->vector, list.items,
                                                  list.count, line, t.desc);
    finish(w, any_index_error(info), t.output, EXACT);
}

static void transpose(World *w) {
    const GrB_Index m = random_size(w);
    const GrB_Index n = random_size(w);
    const Write t = write_to(w, m, n, NULL);
    finish(w, GrB_transpose(MATRICES(t), input(w, &t, 0, n, m)->matrix, t.desc), t.output, EXACT);
}

static void kronecker(World *w) {
    GrB_Index sides[2][2];
    for (size_t i = 0; i < 2; i++) {
        const GrB_Index size = random_size(w);
        const size_t where = random_below(&w->random, 2);
        sides[where][i] = size;
        sides[!where][i] = size > LONGEST / 3 ? 1 : 1 + random_below(&w->random, 3);
    }
    const Algebra *op = CHOOSE(w, binary);
    const Write t = write_to(w, sides[0][0] * sides[1][0], sides[0][1] * sides[1][1], NULL);
    const Object *A = input(w, &t, 0, sides[0][0], sides[0][1]);
    const Object *B = input(w, &t, 1, sides[1][0], sides[1][1]);
    finish(w, GrB_Matrix_kronecker_BinaryOp(MATRICES(t), op->binary, A->matrix, B->matrix, t.desc), t.output,
           op->exactness);
}

/* Often the object is not looked at afterwards, so that the changes are still pending in the next call. */
static void change_elements(World *w) {
    const GrB_Index m = random_size(w);
    const GrB_Index n = cols_or_vector(w);
    Object *o = sound_operand(w, m, n);
    for (int change = 0; change < 6; change++) {
        const GrB_Index i = choose_line(w, m);
        const GrB_Index j = random_index(w, n == AS_VECTOR ? 1 : n);
        double value = random_value(w);
        GrB_Scalar s = scalar_new(w, true);
#define ON_ELEMENT(method, ...)                                                                                        \
    printf(" %d", o->vector ? GrB_Vector_##method(__VA_ARGS__(o->vector), i)                                           \
                            : GrB_Matrix_##method(__VA_ARGS__(o->matrix), i, j))
#define ALONE(object) object
#define WITH_VALUE(object) object, value
#define WITH_SCALAR(object) object, s
#define INTO_VALUE(object) &value, object
#define INTO_SCALAR(object) s, object
        switch (random_below(&w->random, 5)) {
        case 0: ON_ELEMENT(setElement_FP64, WITH_VALUE); break;
        case 1: ON_ELEMENT(setElement_Scalar, WITH_SCALAR); break;
        case 2: ON_ELEMENT(removeElement, ALONE); break;
        case 3: ON_ELEMENT(extractElement_FP64, INTO_VALUE); break;
        default: ON_ELEMENT(extractElement_Scalar, INTO_SCALAR); break;
        }
        printf("=%g", value);
        if (i < m && n > 0) print_scalar(s, EXACT);
        GrB_free(&s);
    }
    if (one_in(&w->random, 3)) finish(w, GrB_SUCCESS, o, EXACT);
}

static void resize(World *w) {
    const GrB_Index m = random_size(w);
    Object *o = sound_operand(w, m, cols_or_vector(w));
    o->nrows = random_size(w);
    if (o->matrix) o->ncols = random_size(w);
    finish(w, o->vector ? GrB_Vector_resize(o->vector, o->nrows) : GrB_Matrix_resize(o->matrix, o->nrows, o->ncols), o,
           EXACT);
}

static void build(World *w) {
    const GrB_Index m = random_size(w);
    Object *o = sound_operand(w, m, cols_or_vector(w));
    static Tuples t;
    t = *random_tuples(w, o->nrows, o->ncols);
    if (!spoil(w)) o->vector ? GrB_Vector_clear(o->vector) : GrB_Matrix_clear(o->matrix);
    if (spoil(w)) t.rows[0] = o->nrows;
    const GrB_BinaryOp dup = one_in(&w->random, 4) ? NULL : GrB_MINUS_FP64;
    finish(w,
           o->vector ? GrB_Vector_build_FP64(o->vector, t.rows, t.values, t.count, dup)
                     : GrB_Matrix_build_FP64(o->matrix, t.rows, t.cols, t.values, t.count, dup),
           o, EXACT);
}

static void diag(World *w) {
    const GrB_Index size = random_size(w);
    const int64_t k = size > LONGEST - 3 ? 0 : (int64_t)random_below(&w->random, 7) - 3;
    const Object *v = sound_operand(w, size, AS_VECTOR);
    GrB_Matrix C = NULL;
    const GrB_Info info = GrB_Matrix_diag(&C, v->vector, k);
    finish(w, info, adopt(w, C, v->domain), EXACT);
}

static void copy_through_bytes(World *w) {
    const GrB_Index m = random_size(w);
    const Object *A = sound_operand(w, m, random_size(w));
    GrB_Index size;
    GrB_Matrix_nvals(&size, A->matrix);
    if (size == 0) return; /* SuiteSparse cannot read some of those back */
    GrB_Matrix C = NULL;
    printf(" %d", GrB_Matrix_serializeSize(&size, A->matrix));
    void *bytes = malloc(size);
    printf(" %d", GrB_Matrix_serialize(bytes, &size, A->matrix));
    const GrB_Info info = GrB_Matrix_deserialize(&C, spoil(w) ? w->palette.opaque.type : A->domain->type, bytes, size);
    finish(w, info, adopt(w, C, A->domain), EXACT);
    free(bytes);
}

static void copy_through_arrays(World *w) {
    static Tuples t;
    const GrB_Index m = random_size(w);
    const GrB_Index n = random_size(w);
    const Object *A = sound_operand(w, m, n);
    const GrB_Format format =
        m == HUGE_SIZE || n == HUGE_SIZE ? GrB_COO_FORMAT : (GrB_Format)random_below(&w->random, 3);
    GrB_Index lengths[3];
    GrB_Matrix doubles;
    GrB_Matrix C = NULL;
    GrB_Matrix_new(&doubles, GrB_FP64, m, n);
    GrB_Matrix_assign(doubles, NULL, NULL, A->matrix, GrB_ALL, m, GrB_ALL, n, NULL);
    printf(" format%d %d", format, GrB_Matrix_exportSize(&lengths[0], &lengths[1], &lengths[2], format, doubles));
    printf(" %d",
           GrB_Matrix_export_FP64(t.rows, t.cols, t.values, &lengths[0], &lengths[1], &lengths[2], format, doubles));
    for (GrB_Index k = 0; k < lengths[0]; k++) printf(" %" PRIu64, t.rows[k]);
    for (GrB_Index k = 0; k < lengths[1]; k++) printf(" %" PRIu64 "=%g", t.cols[k], t.values[k]);
    GrB_free(&doubles);
    printf(" %d", GrB_Matrix_import_FP64(&doubles, GrB_FP64, m, n, t.rows, t.cols, t.values, lengths[0], lengths[1],
                                         lengths[2], format));
    GrB_Matrix_new(&C, A->domain->type, m, n);
    const GrB_Info info = GrB_Matrix_assign(C, NULL, NULL, doubles, GrB_ALL, m, GrB_ALL, n, NULL);
    finish(w, info, adopt(w, C, A->domain), EXACT);
    GrB_free(&doubles);
}

/* Only where both libraries have version 2.1. */
static void get_and_set(World *w) {
#ifdef WITH_FIELDS
    const GrB_Field types[] = {GrB_INP0_TYPE_CODE, GrB_INP1_TYPE_CODE, GrB_OUTP_TYPE_CODE};
    const GrB_Field field = PICK(&w->random, types);
    const Object *v = sound_operand(w, random_size(w), AS_VECTOR);
    GrB_Info info;
    int32_t number = 0;
    char text[GxB_MAX_NAME_LEN] = "";
#define SHOW(call) (info = (call), printf(" %d:%d:%s", info, info == GrB_SUCCESS ? number : 0, text), number = 0)
    SHOW(GrB_get(CHOOSE(w, binary)->binary, &number, field));
    SHOW(GrB_get(CHOOSE(w, monoid)->monoid, &number, field));
    SHOW(GrB_get(CHOOSE(w, semiring)->semiring, &number, field));
    SHOW(GrB_get(CHOOSE(w, unary)->unary, &number, field));
    SHOW(GrB_get(CHOOSE(w, index_unary)->index_unary, &number, field));
    SHOW(GrB_get(w->palette.unary[0].unary, text, GrB_NAME));
    SHOW(GrB_get(w->palette.monoid[0].monoid, text, GrB_OUTP_TYPE_STRING));
    SHOW(GrB_get(v->vector, &number, GrB_EL_TYPE_CODE));
    SHOW(GrB_get(v->vector, text, GrB_EL_TYPE_STRING));
    SHOW(GrB_set(v->vector, "a name", GrB_NAME));
    SHOW(GrB_get(v->vector, text, GrB_NAME));
    SHOW(GrB_set(v->vector, 3, GrB_EL_TYPE_CODE));
    SHOW(GrB_get(descriptor, &number, (GrB_Field)random_below(&w->random, 4)));
#else
    (void)w;
#endif
}

int main(int argc, char **argv) {
#define CALL(function)                                                                                                 \
    { #function, function }
    static const struct {
        const char *name;
        void (*make)(World *world);
    } calls[] = {CALL(multiply),
                 CALL(multiply),
                 CALL(multiply),
                 CALL(elementwise),
                 CALL(elementwise),
                 CALL(apply_or_select),
                 CALL(apply_or_select),
                 CALL(reduce_rows),
                 CALL(reduce_all),
                 CALL(extract),
                 CALL(extract),
                 CALL(assign),
                 CALL(assign),
                 CALL(assign),
                 CALL(assign_line),
                 CALL(transpose),
                 CALL(kronecker),
                 CALL(change_elements),
                 CALL(change_elements),
                 CALL(resize),
                 CALL(build),
                 CALL(diag),
                 CALL(copy_through_bytes),
                 CALL(copy_through_arrays),
                 CALL(get_and_set),
                 CALL(subassign),
                 CALL(subassign_line),
                 CALL(sort),
                 CALL(split_and_concat),
                 CALL(reshape),
                 CALL(diagonal),
                 CALL(old_select),
                 CALL(unpack_and_pack),
                 CALL(iterate)};
    static World world;
    if (argc != 4) return 2;
    const uint64_t palette = strtoull(argv[1], NULL, 10);
    if (GrB_init(palette % 4 == 3 ? GrB_BLOCKING : GrB_NONBLOCKING) != GrB_SUCCESS) return 1;
#if defined GxB_SUITESPARSE_GRAPHBLAS && GxB_IMPLEMENTATION_MAJOR >= 8
    GxB_Global_Option_set(GxB_JIT_C_CONTROL, GxB_JIT_OFF);
#endif
    setvbuf(stdout, NULL, _IOLBF, 1 << 20);
    world.palette = palette_new(palette);
    for (uint64_t episode = strtoull(argv[2], NULL, 10); episode < strtoull(argv[3], NULL, 10); episode++) {
#ifdef GxB_SUITESPARSE_GRAPHBLAS
        alarm(2); /* some calls walk all of a huge dimension */
#endif
        GrB_Descriptor_new(&descriptor);
        world.random = (Random){palette << 32 | episode};
        world_reset(&world);
        for (int call = 0; call < CALLS_PER_EPISODE; call++) {
            const size_t which = random_below(&world.random, COUNT(calls));
            world.is_faulty = one_in(&world.random, 6);
            world.calls_to_fault = world.is_faulty ? 1 + (int)random_below(&world.random, 5) : -1;
            for (size_t i = 0; i < OBJECTS; i++) world.objects[i].in_use = false;
            printf("%" PRIu64 " %s", episode, calls[which].name);
            calls[which].make(&world);
            printf("\n");
        }
        GrB_free(&descriptor);
    }
    return GrB_finalize() != GrB_SUCCESS;
}
