/* Results that stay on the slots of a short list, or whose count is read late: they hold what compacted ones would, and
 * cost no read. */
#include "support/harness.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 1 << 14, ROWS = 4, LISTED = 300, OBJECTS = 5, CALLS = 9, ROUNDS = 4 };

/* The first three lie within one list, the next has another, and the last has every entry. Those of one row are
 * vectors. */
typedef struct {
    GrB_Index nrows, ncols;
    GrB_Matrix matrices[OBJECTS];
    GrB_Vector vectors[OBJECTS];
    GrB_Matrix shifts; /* takes the first list's columns on by one step, and by two */
    GrB_Descriptor pushing;
    uint64_t hash;
} Objects;

/* Calls a function of either kind, in which O(k) is an object, or NULL for k = OBJECTS. */
#define EITHER(o, call)                                                                                                \
    if ((o)->nrows > 1) {                                                                                              \
        GrB_Matrix *const all = (o)->matrices;                                                                         \
        OK(call);                                                                                                      \
    } else {                                                                                                           \
        GrB_Vector *const all = (o)->vectors;                                                                          \
        OK(call);                                                                                                      \
    }
#define O(k) ((k) < OBJECTS ? all[k] : NULL)

static void note(Objects *o, uint64_t item) { o->hash = random_bits(&(Random){o->hash ^ item}); }

static GrB_Index place(const Objects *o, GrB_Index k, GrB_Index spacing) { return k * spacing % (o->nrows * o->ncols); }

static void set(Objects *o, size_t which, GrB_Index position, int32_t value) {
    OK(o->nrows > 1 ? GrB_Matrix_setElement(o->matrices[which], value, position / o->ncols, position % o->ncols)
                    : GrB_Vector_setElement(o->vectors[which], value, position));
}

static void assign_value(Objects *o, size_t w, size_t mask, GrB_BinaryOp accum, int32_t value, GrB_Descriptor desc) {
    GrB_Matrix *const all = o->matrices;
    OK(o->nrows > 1 ? GrB_assign(all[w], O(mask), accum, value, GrB_ALL, o->nrows, GrB_ALL, o->ncols, desc)
                    : GrB_assign(o->vectors[w], mask < OBJECTS ? o->vectors[mask] : NULL, accum, value, GrB_ALL,
                                 o->ncols, desc));
}

static void assign_object(Objects *o, size_t w, size_t mask, GrB_BinaryOp accum, size_t u, GrB_Descriptor desc) {
    GrB_Matrix *const all = o->matrices;
    OK(o->nrows > 1 ? GrB_assign(all[w], O(mask), accum, all[u], GrB_ALL, o->nrows, GrB_ALL, o->ncols, desc)
                    : GrB_assign(o->vectors[w], mask < OBJECTS ? o->vectors[mask] : NULL, accum, o->vectors[u], GrB_ALL,
                                 o->ncols, desc));
}

static void open_shifts(Objects *o) {
    OK(GrB_Matrix_new(&o->shifts, GrB_INT32, o->ncols, o->ncols));
    for (GrB_Index k = 0; k < SIDE / 8; k++)
        OK(GrB_Matrix_setElement(o->shifts, (int32_t)(1 + k % 2), k / 2 * 53 % o->ncols,
                                 (k / 2 + 1 + k % 2) * 53 % o->ncols));
    OK(GrB_wait(o->shifts, GrB_MATERIALIZE));
}

static void shift(Objects *o, size_t w, size_t mask, GrB_BinaryOp accum, size_t u, GrB_Descriptor desc) {
    const GrB_Semiring semiring = GrB_PLUS_TIMES_SEMIRING_INT32;
    GrB_Matrix *const all = o->matrices;
    if (!o->shifts) open_shifts(o);
    OK(o->nrows > 1 ? GrB_mxm(all[w], O(mask), accum, semiring, all[u], o->shifts, desc)
                    : GrB_vxm(o->vectors[w], mask < OBJECTS ? o->vectors[mask] : NULL, accum, semiring, o->vectors[u],
                              o->shifts, desc));
}

static void objects_open(Objects *o) {
    OK(GrB_Descriptor_new(&o->pushing));
    OK(GrB_set(o->pushing, (int32_t)CLGB_SPMSPV, CLGB_METHOD));
    for (size_t k = 0; k < OBJECTS; k++)
        OK(o->nrows > 1 ? GrB_Matrix_new(&o->matrices[k], GrB_INT32, o->nrows, o->ncols)
                        : GrB_Vector_new(&o->vectors[k], GrB_INT32, o->ncols));
    for (GrB_Index k = 0; k < LISTED; k++) {
        set(o, 0, place(o, k, 53), (int32_t)(k * k % 11));
        set(o, 3, place(o, k, 106), (int32_t)(k % 3));
    }
    assign_value(o, 4, OBJECTS, NULL, 2, NULL);
    set(o, 4, 53, 0);
    EITHER(o, GrB_wait(O(4), GrB_COMPLETE))
    EITHER(o, GrB_select(O(1), NULL, NULL, GrB_VALUEGT_INT32, O(0), 2, NULL))
    EITHER(o, GrB_select(O(2), NULL, NULL, GrB_VALUEGT_INT32, O(0), 0, NULL))
}

static void objects_close(Objects *o) {
    GrB_free(&o->shifts);
    GrB_free(&o->pushing);
    for (size_t k = 0; k < OBJECTS; k++) {
        GrB_free(&o->matrices[k]);
        GrB_free(&o->vectors[k]);
    }
}

static GrB_Index count_of(Objects *o, size_t k) {
    GrB_Index count;
    OK(o->nrows > 1 ? GrB_Matrix_nvals(&count, o->matrices[k]) : GrB_Vector_nvals(&count, o->vectors[k]));
    return count;
}

static int32_t sum_of(Objects *o, size_t k) {
    int32_t sum;
    EITHER(o, GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT32, O(k), NULL))
    return sum;
}

static void note_element(Objects *o, size_t k, GrB_Index position) {
    int32_t value = 0;
    note(o, (uint64_t)(o->nrows > 1
                           ? GrB_Matrix_extractElement(&value, o->matrices[k], position / o->ncols, position % o->ncols)
                           : GrB_Vector_extractElement(&value, o->vectors[k], position)));
    note(o, (uint64_t)value);
}

static void note_entries(Objects *o, size_t k) {
    static GrB_Index rows[SIDE];
    static GrB_Index cols[SIDE];
    static int32_t values[SIDE];
    GrB_Index count = SIDE;
    memset(rows, 0, sizeof rows);
    OK(o->nrows > 1 ? GrB_Matrix_extractTuples(rows, cols, values, &count, o->matrices[k])
                    : GrB_Vector_extractTuples(cols, values, &count, o->vectors[k]));
    for (GrB_Index p = 0; p < count; p++) note(o, (rows[p] * o->ncols + cols[p]) << 32 | (uint32_t)values[p]);
}

static void random_call(Random *random, Objects *o) {
    const GrB_Descriptor descriptors[] = {NULL, GrB_DESC_R, GrB_DESC_C, GrB_DESC_S, GrB_DESC_RS, GrB_DESC_RSC};
    const size_t w = 1 + random_below(random, OBJECTS - 1);
    const size_t u = random_below(random, OBJECTS);
    const size_t v = random_below(random, OBJECTS);
    const size_t mask = one_in(random, 2) ? random_below(random, OBJECTS - 1) : OBJECTS;
    const GrB_Descriptor desc = mask < OBJECTS ? PICK(random, descriptors) : NULL;
    const GrB_BinaryOp accum = one_in(random, 3) ? GrB_PLUS_INT32 : NULL;
    const int32_t value = (int32_t)random_below(random, 6);
    const GrB_Index position = place(o, random_below(random, LISTED), 53);
    switch (random_below(random, 15)) {
    case 0:
    case 1: EITHER(o, GrB_select(O(w), O(mask), accum, GrB_VALUEGT_INT32, O(u), value, desc)) break;
    case 2: EITHER(o, GrB_apply(O(w), O(mask), accum, GrB_PLUS_INT32, O(u), value, desc)) break;
    case 3: EITHER(o, GrB_eWiseMult(O(w), O(mask), accum, GrB_PLUS_INT32, O(u), O(v), desc)) break;
    case 4:
    case 11: EITHER(o, GrB_eWiseAdd(O(w), O(mask), accum, GrB_PLUS_INT32, O(u), O(v), desc)) break;
    case 5: assign_value(o, w, mask, accum, value, desc); break;
    case 6:
    case 7: assign_object(o, w, mask, accum, u, desc); break;
    case 8: note(o, count_of(o, u)); break;
    case 9: note(o, (uint64_t)sum_of(o, u)); break;
    case 10: note_element(o, u, position); break;
    case 12: shift(o, w, mask, accum, u, desc); break;
    case 13: shift(o, w, OBJECTS, accum, u, o->pushing); break;
    default: set(o, w, position, value);
    }
}

static uint64_t run_program(clgb_Context context, uint64_t seed) {
    Objects o = {seed % 2 ? ROWS : 1, seed % 2 ? SIDE / ROWS : SIDE, .hash = 0};
    OK(clgb_Context_use(context));
    for (int round = 0; round < (seed % 8 < 2 ? ROUNDS : 1); round++) { /* the later ones are fused */
        Random random = {seed};
        objects_open(&o);
        for (int call = 0; call < CALLS; call++) random_call(&random, &o);
        for (size_t k = 0; k < OBJECTS; k++) note_entries(&o, k);
        objects_close(&o);
    }
    return o.hash;
}

/* A context that defers nothing flags nothing. */
TEST(random_programs_give_what_compacted_lists_do) {
    for (size_t number = 0; number < contexts_to_try(); number++) {
        use_context(number);
        clgb_Context plain = context_like_this(false);
        clgb_Context flagging = context_like_this(true);
        for (uint64_t trial = 0; trial < test_trials(600); trial++) {
            const uint64_t seed = test_seed() * 1000000 + number * 1000 + trial;
            if (run_program(plain, seed) != run_program(flagging, seed))
                fail_msg("the program of seed %" PRIu64 " differs", seed);
        }
        use_context(0);
        OK(clgb_Context_free(&plain));
        OK(clgb_Context_free(&flagging));
    }
}

static int32_t value_at(GrB_Index k) { return (int32_t)(k * k % 11); }

TEST(calls_on_a_selection_read_nothing) {
    for (GrB_Index nrows = 1; nrows <= ROWS; nrows += ROWS - 1) {
        Objects o = {nrows, SIDE / nrows, .hash = 0};
        int32_t expected = 2 * (SIDE - 1);
        objects_open(&o);
        EITHER(&o, GrB_wait(O(3), GrB_COMPLETE))
        const uint64_t reads = counters().reads;
        EITHER(&o, GrB_select(O(1), O(2), NULL, GrB_VALUEGT_INT32, O(0), 3, GrB_DESC_RS))
        EITHER(&o, GrB_apply(O(1), NULL, NULL, GrB_PLUS_INT32, O(1), 100, NULL))
        EITHER(&o, GrB_eWiseAdd(O(1), NULL, NULL, GrB_PLUS_INT32, O(1), O(2), NULL))
        EITHER(&o, GrB_eWiseMult(O(4), NULL, GrB_PLUS_INT32, GrB_PLUS_INT32, O(1), O(3), NULL))
        assert_int_equal(counters().reads, reads);
        for (GrB_Index k = 0; k < LISTED; k++) {
            const int32_t own = value_at(k) + (value_at(k) > 3 ? value_at(k) + 100 : 0);
            for (GrB_Index other = 0; other < LISTED && value_at(k) > 0; other++)
                if (place(&o, k, 53) == place(&o, other, 106)) expected += own + (int32_t)(other % 3);
        }
        assert_int_equal(sum_of(&o, 4), expected);
        objects_close(&o);
    }
}

static void merge_and_multiply(Objects *o) {
    EITHER(o, GrB_eWiseAdd(O(1), NULL, NULL, GrB_PLUS_INT32, O(0), O(3), NULL))
    EITHER(o, GrB_select(O(2), NULL, NULL, GrB_VALUEGT_INT32, O(1), 3, NULL))
    EITHER(o, GrB_eWiseAdd(O(2), O(1), NULL, GrB_PLUS_INT32, O(2), O(3), GrB_DESC_RS))
    EITHER(o, GrB_apply(O(1), NULL, GrB_PLUS_INT32, GrB_PLUS_INT32, O(2), 1, NULL))
    if (o->nrows > 1) return;
    shift(o, 2, OBJECTS, NULL, 2, o->pushing);
    shift(o, 4, OBJECTS, GrB_PLUS_INT32, 1, NULL);
    EITHER(o, GrB_eWiseMult(O(1), NULL, NULL, GrB_PLUS_INT32, O(1), O(2), NULL))
}

/* The first rounds count their lists, and so give the answer. */
TEST(a_loop_of_merges_and_products_comes_to_read_nothing) {
    enum { SETTLED = 5 };
    use_context(0);
    for (GrB_Index nrows = 1; nrows <= ROWS; nrows += ROWS - 1) {
        clgb_Context fresh = context_like_this(true);
        uint64_t first_hash = 0;
        OK(clgb_Context_use(fresh));
        for (int round = 0; round <= SETTLED; round++) {
            Objects o = {nrows, SIDE / nrows, .hash = 0};
            objects_open(&o);
            EITHER(&o, GrB_wait(O(3), GrB_COMPLETE))
            for (int pushes = 0; pushes < 2; pushes++) shift(&o, 1, OBJECTS, NULL, 0, pushes ? o.pushing : NULL);
            const uint64_t reads = counters().reads;
            merge_and_multiply(&o);
            if (round == 0) assert_true(counters().reads > reads);
            if (round == SETTLED) assert_int_equal(counters().reads, reads);
            for (size_t k = 1; k < OBJECTS; k++) note_entries(&o, k);
            if (round == 0) first_hash = o.hash;
            assert_int_equal(o.hash, first_hash);
            objects_close(&o);
        }
        use_context(0);
        OK(clgb_Context_free(&fresh));
    }
}

/* As delta-stepping has it: the candidates that beat their distances replace them, and the program counts those. */
TEST(a_count_is_one_launch_and_keeps_the_list) {
    enum { SETTLED = 12, STEPS = 16 };
    Objects o = {1, SIDE, .hash = 0};
    GrB_Vector *const v = o.vectors;
    objects_open(&o);
    for (int32_t step = 0; step < STEPS; step++) {
        GrB_Index better = 0;
        int32_t sum = 2 * (SIDE - 1);
        for (GrB_Index k = 0; k < LISTED; k++) {
            better += value_at(k) > step % 8;
            if (value_at(k) > 0) sum += value_at(k) - (k == 1 ? 0 : 2);
        }
        const clgb_Counters before = counters();
        OK(GrB_select(v[1], NULL, NULL, GrB_VALUEGT_INT32, v[0], step % 8, NULL));
        assert_int_equal(count_of(&o, 1), better);
        OK(GrB_assign(v[4], v[1], NULL, v[0], GrB_ALL, SIDE, GrB_DESC_S));
        if (step >= SETTLED) { /* and the write waits for the next chain */
            assert_int_equal(counters().launches - before.launches, 1);
            assert_int_equal(counters().reads - before.reads, 1);
        }
        assert_int_equal(sum_of(&o, 4), sum);
    }
    objects_close(&o);
}

static uint64_t bytes_moved(void) {
    clgb_Usage usage;
    OK(clgb_Context_usage(NULL, &usage));
    return usage.bytes_moved;
}

/* The dense object is written before one of its two look-ups has run. */
static void look_up_and_write(GrB_Index nrows) {
    enum { SETTLED = 4, STEPS = 6 };
    Objects o = {nrows, SIDE / nrows, .hash = 0};
    int32_t selected = 0;
    objects_open(&o);
    for (GrB_Index k = 0; k < LISTED; k++) selected += value_at(k) > 2;
    assign_value(&o, 4, 1, NULL, 0, GrB_DESC_S);
    for (int32_t step = 0; step < STEPS; step++) {
        const uint64_t launches = counters().launches;
        const uint64_t moved = bytes_moved();
        assign_object(&o, 2, 1, NULL, 4, GrB_DESC_RS);
        assert_int_equal(sum_of(&o, 2), step * selected);
        if (step >= SETTLED) assert_int_equal(counters().launches - launches, 1);
        assign_object(&o, 3, 1, NULL, 4, GrB_DESC_RS);
        assign_value(&o, 4, 1, GrB_PLUS_INT32, 1, GrB_DESC_S);
        assert_int_equal(sum_of(&o, 3), step * selected);
        assert_in_range(bytes_moved() - moved, 0, SIDE);
    }
    objects_close(&o);
}

TEST(a_look_up_joins_the_kernel_that_reads_it) {
    look_up_and_write(1);
    look_up_and_write(ROWS);
}

/* A write adds once, whether a chain takes it along or a read forces it, and a copy from before keeps its values. */
TEST(a_write_into_a_dense_object_joins_the_next_chain) {
    enum { SETTLED = 4, STEPS = 6 };
    for (GrB_Index nrows = 1; nrows <= ROWS; nrows += ROWS - 1) {
        Objects o = {nrows, SIDE / nrows, .hash = 0};
        int32_t selected = 0;
        objects_open(&o);
        for (GrB_Index k = 0; k < LISTED; k++) selected += value_at(k) > 2 ? value_at(k) : 0;
        for (int32_t step = 0; step < STEPS; step++) {
            const uint64_t launches = counters().launches;
            EITHER(&o, GrB_apply(O(4), NULL, GrB_PLUS_INT32, GrB_TIMES_INT32, O(1), 2, NULL))
            assert_int_equal(sum_of(&o, 1), selected);
            if (step >= SETTLED) assert_int_equal(counters().launches - launches, 1);
            assert_int_equal(sum_of(&o, 4), 2 * (SIDE - 1) + 2 * (step + 1) * selected);
        }
        EITHER(&o, GrB_apply(O(4), NULL, GrB_MINUS_INT32, GrB_TIMES_INT32, O(1), 2 * STEPS, NULL))
        assign_object(&o, 3, OBJECTS, NULL, 4, NULL);
        EITHER(&o, GrB_apply(O(4), NULL, GrB_PLUS_INT32, GrB_TIMES_INT32, O(1), 1, NULL))
        assert_int_equal(sum_of(&o, 4), 2 * (SIDE - 1) + selected);
        assert_int_equal(sum_of(&o, 3), 2 * (SIDE - 1));
        objects_close(&o);
    }
}

/* Each keeps one entry of a list that only it still holds. */
TEST(flagged_objects_keep_little_memory) {
    enum { LENGTH = 1 << 15, LIST_BYTES = LENGTH * sizeof(int64_t) };
    const GrB_Index stride[] = {0, (GrB_Index)LENGTH * 64 - 1, 64};
    clgb_DeviceInfo device;
    OK(clgb_Context_describe(NULL, &device, NULL, NULL));
    const size_t count = device.memory_bytes / 64 / LIST_BYTES;
    GrB_Vector *kept = allocate(count, sizeof(GrB_Vector));
    const uint64_t before = counters().bytes_in_use;
    for (size_t k = 0; k < count; k++) {
        OK(GrB_Vector_new(&kept[k], GrB_INT64, (GrB_Index)LENGTH * 64));
        OK(GrB_assign(kept[k], NULL, NULL, 0, stride, GxB_STRIDE, NULL));
        OK(GrB_apply(kept[k], NULL, NULL, GrB_ROWINDEX_INT64, kept[k], 0, NULL));
        OK(GrB_select(kept[k], NULL, NULL, GrB_VALUEEQ_INT64, kept[k], 64, NULL));
    }
    assert_in_range(counters().bytes_in_use - before, 0, count * LIST_BYTES / 3);
    for (size_t k = 0; k < count; k++) GrB_free(&kept[k]);
    free(kept);
}

RUN_TESTS(T(a_write_into_a_dense_object_joins_the_next_chain), T(a_look_up_joins_the_kernel_that_reads_it),
          T(a_loop_of_merges_and_products_comes_to_read_nothing), T(random_programs_give_what_compacted_lists_do),
          T(calls_on_a_selection_read_nothing), T(a_count_is_one_launch_and_keeps_the_list),
          T(flagged_objects_keep_little_memory))
