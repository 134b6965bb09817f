/* Iterators. The descriptor has nothing to say. */
#include "storage/format.h"
#include "storage/outward_form.h"
#include "suitesparse/packed.h"

typedef struct {
    Shared shared;
    uint64_t changes; /* the object's, when it was copied */
    Packed form;      /* without the device's arrays */
    void *arrays[PACKED_ARRAYS];
} HostCopy;

static void free_copy(void *object) {
    HostCopy *copy = object;
    for (PackedArray array = 0; array < PACKED_ARRAYS; array++) free(copy->arrays[array]);
    free(copy);
}

static GrB_Info copy_to_host(Scope *scope, Container *A, bool by_col, HostCopy **result) {
    int32_t format;
    HostCopy *copy = *result = scope_new(scope, sizeof *copy, free_copy);
    if (!copy) return GrB_OUT_OF_MEMORY;
    GrB_Index count;
    TRY(container_nvals(scope, A, &count));
    TRY(container_hinted_format(scope, A, &format));
    Packed p = packed_like(A, format == GxB_BITMAP ? format : GxB_SPARSE, by_col);
    const bool is_hyper = format == GxB_HYPERSPARSE || matrix_layout_for(line_count(&p), count) == LAYOUT_COO;
    if (p.format == GxB_SPARSE && line_count(&p) > 1 && is_hyper) p.format = GxB_HYPERSPARSE;
    p.iso = true;
    TRY(unpack_from(scope, A, &p));
    for (PackedArray array = 0; array < PACKED_ARRAYS; array++) {
        if (!packed_has(&p, array)) continue;
        copy->arrays[array] = calloc(packed_length(&p, array) + 1, host_type(&p, array)->size);
        if (!copy->arrays[array]) return OUT_OF_HOST_MEMORY();
        TRY(download_packed(&p, array, copy->arrays[array]));
        p.arrays[array] = NULL;
    }
    copy->form = p;
    return GrB_SUCCESS;
}

/* The copy that is current, or NULL. One that is offered takes the place of one that is not. */
static const HostCopy *current_copy(Container *A, bool by_col, HostCopy *offered) {
    pthread_mutex_lock(&A->lock);
    HostCopy *copy = A->iterated[by_col];
    if (!copy || copy->changes != A->changes) {
        release(copy);
        A->iterated[by_col] = copy = retain(offered);
        if (copy) copy->changes = A->changes;
    }
    pthread_mutex_unlock(&A->lock);
    return copy;
}

/* A vector is a column, whichever handle it came in, so it needs no stand-in. */
static GrB_Info attach(Scope *scope, GxB_Iterator it, void *handle, GxB_Format_Value format) {
    Container *A = handle;
    Store *settled;
    REQUIRE(it, "the iterator");
    REQUIRE(A, "the object");
    if (A->object.rank < RANK_VECTOR) return FAIL(GrB_INVALID_OBJECT, "an iterator needs a matrix or a vector");
    TRY(container_use(scope, A, "the object"));
    TRY(container_read_stored(scope, A, &settled));
    const bool by_col = format == GxB_NO_FORMAT ? A->hints.by_col : format == GxB_BY_COL;
    const HostCopy *copy = current_copy(A, by_col, NULL);
    if (!copy) {
        HostCopy *fresh;
        TRY(copy_to_host(scope, A, by_col, &fresh));
        copy = current_copy(A, by_col, fresh);
    }
    const Packed *p = &copy->form;
    *it = (struct GB_Iterator_opaque){.header_size = it->header_size,
                                      .pmax = (int64_t)(p->format == GxB_BITMAP ? packed_length(p, PRESENT) : p->count),
                                      .avlen = (int64_t)line_length(p),
                                      .avdim = (int64_t)line_count(p),
                                      .anvec = (int64_t)(p->format == GxB_HYPERSPARSE ? p->listed : line_count(p)),
                                      .Ap = copy->arrays[OFFSETS],
                                      .Ah = copy->arrays[LINES],
                                      .Ab = copy->arrays[PRESENT],
                                      .Ai = copy->arrays[INDICES],
                                      .Ax = copy->arrays[VALUES],
                                      .type_size = p->type->size,
                                      .A_sparsity = p->format,
                                      .iso = p->iso,
                                      .by_col = by_col};
    return GrB_SUCCESS;
}

GrB_Info GxB_Iterator_new(GxB_Iterator *iterator) {
    if (!iterator) return FAIL(GrB_NULL_POINTER, "%s: the output is NULL", __func__);
    *iterator = calloc(1, sizeof **iterator);
    if (!*iterator) return error_in(__func__, OUT_OF_HOST_MEMORY());
    (*iterator)->header_size = sizeof **iterator;
    return GrB_SUCCESS;
}

GrB_Info GxB_Iterator_free(GxB_Iterator *iterator) {
    if (!iterator || !*iterator || !(*iterator)->header_size) return GrB_SUCCESS;
    free(*iterator);
    *iterator = NULL;
    return GrB_SUCCESS;
}

/* ---- By line ---- */

static int64_t first_not_below(const int64_t *sorted, int64_t count, GrB_Index key) {
    int64_t low = 0;
    while (low < count) {
        const int64_t middle = low + (count - low) / 2;
        if ((GrB_Index)sorted[middle] < key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

/* Passes over the gaps of a bitmap, and says whether that leaves it at an entry. */
static bool settles_before(GxB_Iterator it, int64_t end) {
    while (it->Ab && it->p < end && !it->Ab[it->p]) it->p++;
    return it->p < end;
}

static int64_t start_of(GxB_Iterator it, int64_t k) { return it->Ab ? k * it->avlen : it->Ap[k]; }

static GrB_Info go_to_listed(GxB_Iterator it, GrB_Index k) {
    const bool exists = k < (GrB_Index)it->anvec;
    it->k = exists ? (int64_t)k : it->anvec;
    it->p = it->pstart = exists ? start_of(it, it->k) : 0;
    it->pend = exists ? start_of(it, it->k + 1) : 0;
    return !exists ? GxB_EXHAUSTED : settles_before(it, it->pend) ? GrB_SUCCESS : GrB_NO_VALUE;
}

static GrB_Index line_of(GxB_Iterator it) {
    return (GrB_Index)(it->k >= it->anvec ? it->avdim : it->Ah ? it->Ah[it->k] : it->k);
}
static GrB_Index index_of(GxB_Iterator it) { return (GrB_Index)(it->Ab ? it->p % it->avlen : it->Ai[it->p]); }

#define BY_LINE(line, Line, Across, format)                                                                            \
    GrB_Info GxB_##line##Iterator_attach(GxB_Iterator iterator, GrB_Matrix A, GrB_Descriptor desc) {                   \
        (void)desc;                                                                                                    \
        RETURN_SCOPED(NULL, attach(&scope, iterator, A, format));                                                      \
    }                                                                                                                  \
    GrB_Index GxB_##line##Iterator_kount(GxB_Iterator iterator) { return (GrB_Index)iterator->anvec; }                 \
    GrB_Info GxB_##line##Iterator_kseek(GxB_Iterator iterator, GrB_Index k) { return go_to_listed(iterator, k); }      \
    GrB_Info GxB_##line##Iterator_seek##Line(GxB_Iterator iterator, GrB_Index index) {                                 \
        return go_to_listed(iterator,                                                                                  \
                            iterator->Ah ? (GrB_Index)first_not_below(iterator->Ah, iterator->anvec, index) : index);  \
    }                                                                                                                  \
    GrB_Info GxB_##line##Iterator_next##Line(GxB_Iterator iterator) {                                                  \
        return go_to_listed(iterator, (GrB_Index)iterator->k + 1);                                                     \
    }                                                                                                                  \
    GrB_Info GxB_##line##Iterator_next##Across(GxB_Iterator iterator) {                                                \
        iterator->p++;                                                                                                 \
        return settles_before(iterator, iterator->pend) ? GrB_SUCCESS : GrB_NO_VALUE;                                  \
    }                                                                                                                  \
    GrB_Index GxB_##line##Iterator_get##Line##Index(GxB_Iterator iterator) { return line_of(iterator); }               \
    GrB_Index GxB_##line##Iterator_get##Across##Index(GxB_Iterator iterator) { return index_of(iterator); }
BY_LINE(row, Row, Col, GxB_BY_ROW)
BY_LINE(col, Col, Row, GxB_BY_COL)

/* ---- By entry ---- */

static GrB_Info go_to_place(GxB_Iterator it, GrB_Index p) {
    it->p = (int64_t)smaller(p, (GrB_Index)it->pmax);
    if (!settles_before(it, it->pmax)) return GxB_EXHAUSTED;
    if (it->p >= it->pstart && it->p < it->pend) return GrB_SUCCESS;
    it->k = it->Ab ? it->p / it->avlen : first_not_below(it->Ap + 1, it->anvec, (GrB_Index)it->p + 1);
    it->pstart = start_of(it, it->k);
    it->pend = start_of(it, it->k + 1);
    return GrB_SUCCESS;
}

#define BY_ENTRY(Kind, format)                                                                                         \
    GrB_Info GxB_##Kind##_Iterator_attach(GxB_Iterator iterator, GrB_##Kind A, GrB_Descriptor desc) {                  \
        (void)desc;                                                                                                    \
        RETURN_SCOPED(NULL, attach(&scope, iterator, A, format));                                                      \
    }                                                                                                                  \
    GrB_Index GxB_##Kind##_Iterator_getpmax(GxB_Iterator iterator) { return (GrB_Index)iterator->pmax; }               \
    GrB_Info GxB_##Kind##_Iterator_seek(GxB_Iterator iterator, GrB_Index p) { return go_to_place(iterator, p); }       \
    GrB_Info GxB_##Kind##_Iterator_next(GxB_Iterator iterator) {                                                       \
        return go_to_place(iterator, (GrB_Index)iterator->p + 1);                                                      \
    }                                                                                                                  \
    GrB_Index GxB_##Kind##_Iterator_getp(GxB_Iterator iterator) { return (GrB_Index)iterator->p; }
BY_ENTRY(Vector, GxB_BY_COL)
BY_ENTRY(Matrix, GxB_NO_FORMAT)

GrB_Index GxB_Vector_Iterator_getIndex(GxB_Iterator iterator) { return index_of(iterator); }

void GxB_Matrix_Iterator_getIndex(GxB_Iterator iterator, GrB_Index *row, GrB_Index *col) {
    *(iterator->by_col ? col : row) = line_of(iterator);
    *(iterator->by_col ? row : col) = index_of(iterator);
}

static size_t value_place(GxB_Iterator it) { return it->iso ? 0 : (size_t)it->p; }

#define GET(unused, T, ctype)                                                                                          \
    ctype GxB_Iterator_get_##T(GxB_Iterator iterator) { return ((const ctype *)iterator->Ax)[value_place(iterator)]; }
CLGB_WITH_COMPLEX(CLGB_BUILTIN_TYPES, GET)

void GxB_Iterator_get_UDT(GxB_Iterator iterator, void *value) {
    memcpy(value, (const char *)iterator->Ax + value_place(iterator) * iterator->type_size, iterator->type_size);
}
