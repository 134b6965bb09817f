/* Arrays that change hands: pack and unpack, import and export, load and unload. Their descriptor has nothing to say,
 * since every array is checked. */
#include "runtime/allocator.h"
#include "storage/convert.h"
#include "suitesparse/kept_arrays.h"

/* A call's arguments. What its format lacks is NULL. */
typedef struct {
    int32_t format;
    void **arrays[PACKED_ARRAYS];
    GrB_Index *sizes[PACKED_ARRAYS];
    bool *iso, *jumbled;
    GrB_Index *listed, *nvals;
    bool takes_size; /* the object is left with none */
} Handover;

/* A vector's one line needs no offsets. */
static bool changes_hands(const Container *A, const Packed *p, PackedArray array) {
    return packed_has(p, array) && (array != OFFSETS || !is_vector(&A->shape));
}

static GrB_Info check_handover(const Container *A, const Packed *p, const Handover *h) {
    for (PackedArray array = 0; array < PACKED_ARRAYS; array++)
        if (changes_hands(A, p, array))
            REQUIRE(h->arrays[array] && h->sizes[array], "the address of an array or of its size");
    if (p->format == GxB_HYPERSPARSE) REQUIRE(h->listed, "the number of lines");
    return GrB_SUCCESS;
}

static GrB_Info take_array(const Handover *h, PackedArray array, Packed *p, const void **items) {
    const uint64_t length = packed_length(p, array);
    REQUIRE(h->arrays[array] && h->sizes[array], "the address of an array or of its size");
    *items = *h->arrays[array];
    if (length > 0) REQUIRE(*items, "an array");
    TRY(check_packed_length(p, array, *h->sizes[array] / host_type(p, array)->size));
    if (array == OFFSETS) p->count = ((const GrB_Index *)*items)[length - 1];
    return GrB_SUCCESS;
}

/* Where each line has one entry, as in a permutation, the offsets need not cross the bus. They are looked at while the
 * other arrays do. */
static GrB_Info upload_indices(Scope *scope, HostIndices indices[PACKED_ARRAYS], Packed *p) {
    enum { FEWEST_SPARED = 1 << 12 };
    const HostIndices offsets = indices[OFFSETS];
    if (p->count >= FEWEST_SPARED && offsets.count == p->count + 1 && offsets.items[p->count / 2] == p->count / 2) {
        indices[OFFSETS].buffer = NULL;
        TRY(indices_from_host(scope, indices, PACKED_ARRAYS, &p->wide));
        if (indices_count_up(scope, offsets.items, offsets.count))
            return count_up(scope, p->wide, offsets.count, offsets.buffer);
        indices[OFFSETS] = offsets;
    }
    return indices_from_host(scope, indices, PACKED_ARRAYS, &p->wide);
}

static GrB_Info upload(Scope *scope, const Container *A, const Handover *h, Packed *p) {
    const GrB_Index one_line[] = {0, p->count};
    HostIndices indices[PACKED_ARRAYS] = {{0}};
    for (PackedArray array = 0; array < PACKED_ARRAYS; array++) {
        if (!packed_has(p, array)) continue;
        const void *items = one_line;
        if (changes_hands(A, p, array)) TRY(take_array(h, array, p, &items));
        if (array == PRESENT || array == VALUES)
            TRY(buffer_from_host(scope, items, packed_length(p, array), host_type(p, array)->size, &p->arrays[array]));
        else
            indices[array] = (HostIndices){items, packed_length(p, array), &p->arrays[array]};
    }
    p->wide = needs_wide(scope, larger(larger(p->nrows, p->ncols), p->listed));
    return upload_indices(scope, indices, p);
}

static void free_arrays(const Handover *h) {
    for (PackedArray array = 0; array < PACKED_ARRAYS; array++) {
        if (!h->arrays[array] || !*h->arrays[array]) continue;
        program_allocator.free(*h->arrays[array]);
        *h->arrays[array] = NULL;
    }
}

static void keep_arrays(Container *A, const Handover *h, KeptArrays *kept) {
    for (PackedArray array = 0; array < PACKED_ARRAYS; array++) {
        if (!h->arrays[array]) continue;
        kept->arrays[array] = *h->arrays[array];
        kept->sizes[array] = *h->sizes[array];
        *h->arrays[array] = NULL;
    }
    A->kept_arrays = retain(kept);
}

/* A program that packs an object mostly unpacks it again, and one that imports seldom exports. */
static GrB_Info pack(Scope *scope, Container *A, bool by_col, bool keeps, const Handover *h) {
    TRY(container_use(scope, A, "the object"));
    Packed p = packed_like(A, h->format, by_col);
    TRY(check_handover(A, &p, h));
    p.iso = *h->iso;
    p.listed = h->listed ? *h->listed : 0;
    p.count = h->nvals ? *h->nvals : 0;
    KeptArrays *kept = NULL;
    TRY(upload(scope, A, h, &p));
    if (keeps) TRY(kept_arrays_new(scope, &p, &kept));
    TRY(pack_into(scope, A, &p, NULL));
    if (h->sizes[INDICES]) A->packing.indices_size = *h->sizes[INDICES];
    if (kept && !p.is_jumbled) keep_arrays(A, h, kept);
    free_arrays(h);
    return GrB_SUCCESS;
}

/* An array is never NULL, even with no items. */
static GrB_Info hand_out(const Packed *p, PackedArray array, uint64_t room, void **items, GrB_Index *size) {
    const size_t item_size = host_type(p, array)->size;
    *size = larger(larger(packed_length(p, array), 1) * item_size, room);
    *items = program_allocator.allocate(*size);
    if (!*items) return OUT_OF_HOST_MEMORY();
    memset(*items, 0, item_size);
    return download_packed(p, array, *items);
}

static void hand_back(Container *A, KeptArrays *kept, Packed *p, const Handover *h) {
    for (PackedArray array = 0; array < PACKED_ARRAYS; array++) {
        if (!h->arrays[array]) continue;
        *h->arrays[array] = kept->arrays[array];
        *h->sizes[array] = kept->sizes[array];
        kept->arrays[array] = NULL;
    }
    p->iso = kept->iso;
    p->count = kept->count;
    release(A->kept_arrays);
    A->kept_arrays = NULL;
}

static GrB_Info hand_out_all(Scope *scope, Container *A, Packed *p, const Handover *h) {
    KeptArrays *kept;
    TRY(find_kept_arrays(scope, A, p, &kept));
    if (kept) {
        hand_back(A, kept, p, h);
        return GrB_SUCCESS;
    }
    TRY(unpack_from(scope, A, p));
    for (PackedArray array = 0; array < PACKED_ARRAYS; array++)
        if (h->arrays[array])
            TRY(hand_out(p, array, array == INDICES ? packing_of(A).indices_size : 0, h->arrays[array],
                         h->sizes[array]));
    return GrB_SUCCESS;
}

static GrB_Info unpack(Scope *scope, Container *A, bool by_col, const Handover *h) {
    TRY(container_use(scope, A, "the object"));
    Packed p = packed_like(A, h->format, by_col);
    TRY(check_handover(A, &p, h));
    for (PackedArray array = 0; array < PACKED_ARRAYS; array++)
        if (h->arrays[array]) *h->arrays[array] = NULL;
    p.iso = h->iso;
    GrB_Info info = hand_out_all(scope, A, &p, h);
    const Entries left = h->takes_size ? emptied(A).entries : A->shape;
    if (info == GrB_SUCCESS) info = container_reshape(scope, A, &left);
    if (info != GrB_SUCCESS) free_arrays(h);
    TRY(info);
    A->hints.by_col = by_col;
    if (h->iso) *h->iso = p.iso;
    if (h->jumbled) *h->jumbled = false;
    if (h->listed) *h->listed = p.listed;
    if (h->nvals) *h->nvals = p.count;
    return GrB_SUCCESS;
}

static GrB_Info import(Scope *scope, Container **A, Entries shape, bool by_col, const Handover *h) {
    TRY(container_new(scope, shape.layout, shape.type, shape.nrows, shape.ncols, A));
    const GrB_Info info = pack(scope, *A, by_col, false, h);
    if (info != GrB_SUCCESS) GrB_Matrix_free((GrB_Matrix *)A);
    return info;
}

/* A vector has no `ncols`. */
static GrB_Info export(Scope *scope, GrB_Matrix *handle, Rank rank, GrB_Type *type, GrB_Index *nrows, GrB_Index *ncols,
                       bool by_col, const Handover *h) {
    GrB_Index one;
    REQUIRE(handle, "the object");
    REQUIRE(type && nrows && (ncols || rank == RANK_VECTOR), "an output");
    Container *A = container_as(scope, *handle, rank, false);
    TRY(unpack(scope, A, by_col, h));
    shape_as_matrix(&A->object, type, nrows, ncols ? ncols : &one);
    return GrB_Matrix_free(handle);
}

/* clang-format off */
/* The arguments of each list of extensions.h. AT is what goes before a number to give its address. */
#define ARRAY(which, name, AT) .arrays[which] = (void **)(name), .sizes[which] = AT name##_size
#define SPARSE_ARRAYS(AT) ARRAY(INDICES, indices, AT), .jumbled = AT jumbled
#define OF_CLGB_COMPRESSED(AT) GxB_SPARSE, ARRAY(OFFSETS, offsets, AT), SPARSE_ARRAYS(AT)
#define OF_CLGB_HYPERSPARSE(AT) \
    GxB_HYPERSPARSE, ARRAY(OFFSETS, offsets, AT), ARRAY(LINES, lines, AT), SPARSE_ARRAYS(AT), .listed = AT line_count
#define OF_CLGB_LISTED(AT) GxB_SPARSE, SPARSE_ARRAYS(AT), .nvals = AT nvals
#define OF_CLGB_BITMAP(AT) GxB_BITMAP, ARRAY(PRESENT, present, AT), .nvals = AT nvals
#define OF_CLGB_FULL(AT) GxB_FULL
#define HANDOVER(OF, AT) &(Handover){OF(AT), ARRAY(VALUES, values, AT), .iso = AT iso}
#define SHAPE_Matrix (Entries){type, LAYOUT_COO, nrows, ncols, .count = 0}
#define SHAPE_Vector (Entries){type, LAYOUT_SPARSE, 1, nrows, .count = 0}
#define SHAPE_OUT_Matrix RANK_MATRIX, type, nrows, ncols
#define SHAPE_OUT_Vector RANK_VECTOR, type, nrows, NULL

#define DEFINE(Kind, Format, ARRAYS, SIZE, by_col) \
    GrB_Info GxB_##Kind##_pack##Format(GrB_##Kind A, ARRAYS(CLGB_IN, CLGB_FLAG_IN), GrB_Descriptor desc) { \
        (void)desc; \
        RETURN_SCOPED(A, pack(&scope, WRITTEN(A), by_col, true, HANDOVER(OF_##ARRAYS, &))); \
    } \
    GrB_Info GxB_##Kind##_unpack##Format(GrB_##Kind A, ARRAYS(CLGB_OUT, CLGB_FLAG_OUT), GrB_Descriptor desc) { \
        (void)desc; \
        RETURN_SCOPED(A, unpack(&scope, WRITTEN(A), by_col, HANDOVER(OF_##ARRAYS, ))); \
    } \
    GrB_Info GxB_##Kind##_import##Format(GrB_##Kind *A, GrB_Type type, SIZE(CLGB_IN), ARRAYS(CLGB_IN, CLGB_FLAG_IN), \
                                         GrB_Descriptor desc) { \
        (void)desc; \
        RETURN_SCOPED(NULL, import(&scope, (Container **)A, SHAPE_##Kind, by_col, HANDOVER(OF_##ARRAYS, &))); \
    } \
    GrB_Info GxB_##Kind##_export##Format(GrB_##Kind *A, GrB_Type *type, SIZE(CLGB_OUT), ARRAYS(CLGB_OUT, CLGB_FLAG_OUT), \
                                         GrB_Descriptor desc) { \
        (void)desc; \
        RETURN_SCOPED(NULL, export(&scope, (GrB_Matrix *)A, SHAPE_OUT_##Kind, by_col, HANDOVER(OF_##ARRAYS, ))); \
    }
CLGB_PACKED_FORMATS(DEFINE)

static GrB_Info check_hash(GrB_Matrix A, GrB_Matrix *Y) {
    /* clang-format on */
    REQUIRE(A, "the matrix");
    REQUIRE(Y, "the address of the table");
    return GrB_SUCCESS;
}

GrB_Info GxB_unpack_HyperHash(GrB_Matrix A, GrB_Matrix *Y, GrB_Descriptor desc) {
    (void)desc;
    if (Y) *Y = NULL;
    return error_in(__func__, check_hash(A, Y));
}

GrB_Info GxB_pack_HyperHash(GrB_Matrix A, GrB_Matrix *Y, GrB_Descriptor desc) {
    (void)desc;
    return error_in(__func__, check_hash(A, Y));
}

static GrB_Info load(Scope *scope, Container *v, GrB_Type type, uint64_t n, bool is_lent, const Handover *h) {
    TRY(container_use(scope, v, "the vector"));
    REQUIRE(type, "the type");
    Packed p = {type, n, 1, GxB_FULL, .by_col = true};
    TRY(upload(scope, v, h, &p));
    TRY(pack_into(scope, v, &p, NULL));
    if (!is_lent) free_arrays(h);
    return GrB_SUCCESS;
}

GrB_Info GxB_Vector_load(GrB_Vector v, void **values, GrB_Type type, uint64_t n, uint64_t size, int handling,
                         GrB_Descriptor desc) {
    (void)desc;
    const Handover h = {GxB_FULL, .arrays[VALUES] = values, .sizes[VALUES] = &size};
    RETURN_SCOPED(v, load(&scope, WRITTEN(v), type, n, handling == GxB_IS_READONLY, &h));
}

static GrB_Info unload(Scope *scope, Container *v, GrB_Type *type, uint64_t *n, int *handling, const Handover *h) {
    GrB_Index count;
    REQUIRE(type && n && handling, "an output");
    TRY(container_nvals(scope, v, &count));
    if (count != v->shape.ncols) return FAIL(GrB_INVALID_OBJECT, "the vector is not full");
    TRY(unpack(scope, v, true, h));
    *type = v->shape.type;
    *n = count;
    *handling = GrB_DEFAULT;
    return GrB_SUCCESS;
}

GrB_Info GxB_Vector_unload(GrB_Vector v, void **values, GrB_Type *type, uint64_t *n, uint64_t *size, int *handling,
                           GrB_Descriptor desc) {
    (void)desc;
    const Handover h = {GxB_FULL, .arrays[VALUES] = values, .sizes[VALUES] = size, .takes_size = true};
    RETURN_SCOPED(v, unload(&scope, WRITTEN(v), type, n, handling, &h));
}
