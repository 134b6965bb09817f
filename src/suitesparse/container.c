/* GxB_Container: an object's arrays as vectors, which share its device memory. The descriptor has nothing to say. */
#include "storage/convert.h"
#include "storage/format.h"
#include "storage/outward_form.h"
#include "suitesparse/packed.h"

static GrB_Vector *vector_of(GxB_Container c, PackedArray array) {
    return (GrB_Vector *const[PACKED_ARRAYS]){&c->p, &c->h, &c->b, &c->i, &c->x}[array];
}

GrB_Info GxB_Container_free(GxB_Container *container) {
    if (!container || !*container) return GrB_SUCCESS;
    for (PackedArray array = 0; array < PACKED_ARRAYS; array++) GrB_Vector_free(vector_of(*container, array));
    GrB_Matrix_free(&(*container)->Y);
    free(*container);
    *container = NULL;
    return GrB_SUCCESS;
}

static GrB_Info create(Scope *scope, GxB_Container *container) {
    REQUIRE(container, "the output");
    *container = malloc(sizeof **container);
    if (!*container) return OUT_OF_HOST_MEMORY();
    **container = (struct GxB_Container_struct){.nrows_nonempty = -1, -1, .format = GxB_FULL, GrB_ROWMAJOR};
    GrB_Info info = GrB_SUCCESS;
    for (PackedArray array = 0; array < PACKED_ARRAYS && info == GrB_SUCCESS; array++)
        info = container_new(scope, LAYOUT_SPARSE, packed_type(&(Packed){.type = &type_BOOL}, array), 1, 0,
                             (Container **)vector_of(*container, array));
    if (info != GrB_SUCCESS) GxB_Container_free(container);
    return info;
}

GrB_Info GxB_Container_new(GxB_Container *container) { RETURN_SCOPED(NULL, create(&scope, container)); }

static GrB_Info open_vectors(Scope *scope, GxB_Container c, Container *vectors[PACKED_ARRAYS]) {
    REQUIRE(c, "the container");
    for (PackedArray array = 0; array < PACKED_ARRAYS; array++) {
        vectors[array] = container_as(scope, *vector_of(c, array), RANK_VECTOR, true);
        TRY(container_use(scope, vectors[array], "a vector of the container"));
    }
    return GrB_SUCCESS;
}

static GrB_Info take_array(Scope *scope, Container *vector, PackedArray array, Packed *p) {
    Store *store;
    TRY(check_cast(packed_type(p, array), vector->shape.type, "a vector of the container"));
    TRY(check_packed_length(p, array, vector->shape.ncols));
    TRY(container_read(scope, vector, &store));
    Entries e = store->entries;
    TRY(count_entries(scope, &e));
    if (e.count != e.ncols) return FAIL(GrB_INVALID_OBJECT, "a vector of the container is not full");
    TRY(convert_type(scope, &e, packed_type(p, array)));
    TRY(spell_out_values(scope, &e));
    p->arrays[array] = e.values;
    if (array != OFFSETS) return GrB_SUCCESS;
    p->count = 0; /* the host is little-endian */
    return buffer_read(e.values, (packed_length(p, array) - 1) * e.type->size, &p->count, e.type->size);
}

static GrB_Info load(Scope *scope, Container *A, GxB_Container c) {
    Container *vectors[PACKED_ARRAYS];
    TRY(container_use(scope, A, "the object"));
    TRY(open_vectors(scope, c, vectors));
    if (c->format != GxB_HYPERSPARSE && c->format != GxB_SPARSE && c->format != GxB_BITMAP && c->format != GxB_FULL)
        return FAIL(GrB_INVALID_VALUE, "%d is not a format", (int)c->format);
    Packed p = {
        vectors[VALUES]->shape.type,          c->nrows, c->ncols, c->format, c->orientation == GrB_COLMAJOR, c->iso,
        .listed = vectors[LINES]->shape.ncols};
    p.wide = needs_wide(scope, larger(larger(p.nrows, p.ncols), larger(p.listed, vectors[INDICES]->shape.ncols)));
    for (PackedArray array = 0; array < VALUES; array++)
        p.wide |= packed_has(&p, array) && vectors[array]->shape.type->size > sizeof(uint32_t);
    for (PackedArray array = 0; array < PACKED_ARRAYS; array++)
        if (packed_has(&p, array)) TRY(take_array(scope, vectors[array], array, &p));
    TRY(pack_into(scope, A, &p, vectors));
    return GrB_Matrix_free(&c->Y);
}

static GrB_Info unload(Scope *scope, Container *A, GxB_Container c) {
    Container *vectors[PACKED_ARRAYS];
    int32_t format;
    TRY(container_hinted_format(scope, A, &format));
    TRY(open_vectors(scope, c, vectors));
    Packed p = packed_like(A, format, A->hints.by_col);
    p.iso = true;
    TRY(unpack_from(scope, A, &p));
    NewContents outputs[PACKED_ARRAYS + 1] = {[PACKED_ARRAYS] = emptied(A)};
    for (PackedArray array = 0; array < PACKED_ARRAYS; array++) {
        const uint64_t length = packed_length(&p, array);
        const Entries e = full_vector(packed_type(&p, array), length, needs_wide(scope, length), p.arrays[array]);
        outputs[array] = (NewContents){vectors[array], e, NULL};
    }
    TRY(containers_replace(scope, outputs, PACKED_ARRAYS + 1));
    c->nrows = p.nrows;
    c->ncols = p.ncols;
    c->nrows_nonempty = c->ncols_nonempty = -1;
    c->nvals = p.count;
    c->format = p.format;
    c->orientation = p.by_col ? GrB_COLMAJOR : GrB_ROWMAJOR;
    c->iso = p.iso;
    c->jumbled = false;
    return GrB_Matrix_free(&c->Y);
}

#define LOAD_AND_UNLOAD(Kind)                                                                                          \
    GrB_Info GxB_load_##Kind##_from_Container(GrB_##Kind A, GxB_Container container, GrB_Descriptor desc) {            \
        (void)desc;                                                                                                    \
        RETURN_SCOPED(A, load(&scope, WRITTEN(A), container));                                                         \
    }                                                                                                                  \
    GrB_Info GxB_unload_##Kind##_into_Container(GrB_##Kind A, GxB_Container container, GrB_Descriptor desc) {          \
        (void)desc;                                                                                                    \
        RETURN_SCOPED(A, unload(&scope, WRITTEN(A), container));                                                       \
    }
LOAD_AND_UNLOAD(Vector)
LOAD_AND_UNLOAD(Matrix)
