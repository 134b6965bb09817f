#include "suitesparse/packed.h"

#include "io/compressed.h"
#include "primitives/array.h"
#include "storage/build.h"
#include "storage/columns.h"
#include "storage/convert.h"
#include "storage/format.h"
#include "storage/outward_form.h"
#include "storage/transpose.h"

#include "kernel_sources.h"

Packed packed_like(const Container *container, int32_t format, bool by_col) {
    Packed packed = {.format = format, by_col, .wide = true};
    shape_as_matrix(&container->object, &packed.type, &packed.nrows, &packed.ncols);
    return packed;
}

static bool is_compressed(const Packed *p) { return p->format & (GxB_SPARSE | GxB_HYPERSPARSE); }

bool packed_has(const Packed *p, PackedArray array) {
    if (array == OFFSETS || array == INDICES) return is_compressed(p);
    return array == VALUES || p->format == (array == LINES ? GxB_HYPERSPARSE : GxB_BITMAP);
}

uint64_t packed_length(const Packed *p, PackedArray array) {
    const uint64_t lines = p->format == GxB_HYPERSPARSE ? p->listed : line_count(p);
    uint64_t slots = p->count;
    if (!is_compressed(p) && __builtin_mul_overflow(p->nrows, p->ncols, &slots)) slots = UINT64_MAX;
    if (!packed_has(p, array)) return 0;
    if (array == OFFSETS || array == LINES) return lines + (array == OFFSETS && lines < UINT64_MAX);
    return array == VALUES && p->iso ? smaller(slots, 1) : slots;
}

GrB_Type packed_type(const Packed *p, PackedArray array) {
    return array == VALUES ? p->type : array == PRESENT ? &type_INT8 : index_type(p->wide);
}

GrB_Type host_type(const Packed *p, PackedArray array) { return packed_type(&(Packed){p->type, .wide = true}, array); }

GrB_Info check_packed_length(const Packed *p, PackedArray array, uint64_t given) {
    static const char *const names[] = {"offsets", "lines", "presences", "indices", "values"};
    if (given >= packed_length(p, array)) return GrB_SUCCESS;
    return FAIL(GrB_INVALID_VALUE, "the array of %s has %" PRIu64 " items, and needs %" PRIu64, names[array], given,
                packed_length(p, array));
}

/* ---- In. The first steps give a matrix whose rows are the lines. ---- */

static GrB_Info compressed_entries(Scope *scope, Packed *p, Entries *e) {
    const bool is_hyper = p->format == GxB_HYPERSPARSE;
    bool in_order;
    *e = (Entries){p->type,
                   LAYOUT_CSR,
                   is_hyper ? p->listed : line_count(p),
                   line_length(p),
                   p->count,
                   p->wide,
                   p->iso,
                   p->arrays[OFFSETS],
                   .cols = p->arrays[INDICES],
                   .values = p->arrays[VALUES]};
    TRY(check_csr(scope, e, &in_order));
    p->is_jumbled = !in_order;
    if (e->count > 0 && (is_hyper || !in_order)) {
        TRY(convert_layout(scope, e, LAYOUT_COO));
        if (is_hyper)
            TRY(array_gather(scope, e->wide, p->arrays[LINES], index_size(e->wide), e->rows, e->count, &e->rows));
        e->nrows = line_count(p);
        return build_entries(scope, e, NULL, e->type);
    }
    e->nrows = line_count(p);
    return GrB_SUCCESS;
}

static GrB_Info dense_entries(Scope *scope, const Packed *p, Entries *e) {
    const uint64_t slots = p->nrows * p->ncols;
    *e = (Entries){p->type, LAYOUT_FULL_MATRIX,       line_count(p), line_length(p),
                   slots,   needs_wide(scope, slots), p->iso,        .values = p->arrays[VALUES]};
    if (p->format == GxB_FULL || slots == 0) return GrB_SUCCESS;
    e->layout = LAYOUT_BITMAP_MATRIX;
    e->count = COUNT_UNKNOWN;
    e->present = p->arrays[PRESENT];
    TRY(array_cast(scope, &type_BOOL, &type_INT8, slots, &e->present));
    return count_entries(scope, e);
}

NewContents emptied(Container *object) {
    const Entries *shape = &object->shape;
    return (NewContents){object, {shape->type, shape->layout, is_vector(shape), 0, .count = 0}, NULL};
}

GrB_Info pack_into(Scope *scope, Container *container, Packed *p, Container *const sources[PACKED_ARRAYS]) {
    const bool to_vector = is_vector(&container->shape);
    Entries e;
    TRY(check_shape(p->nrows, p->ncols));
    if (to_vector && p->ncols != 1)
        return FAIL(GrB_INVALID_VALUE, "a matrix of %" PRIu64 " columns cannot be a vector", p->ncols);
    TRY(is_compressed(p) ? compressed_entries(scope, p, &e) : dense_entries(scope, p, &e));
    TRY(conform(scope, &e, CLGB_AUTO));
    Store *columns = NULL;
    if (p->by_col && !to_vector && !sources && e.count && is_listed(&e)) {
        TRY(store_new(scope, &e, &columns));
        e = (Entries){e.type, LAYOUT_COO, e.ncols, e.nrows, .count = 0};
    } else if (to_vector || p->by_col) {
        TRY(to_vector ? flatten(scope, &e) : transpose_entries(scope, &e));
    }
    NewContents outputs[PACKED_ARRAYS + 1] = {[PACKED_ARRAYS] = {container, e, NULL}};
    for (PackedArray array = 0; sources && array < PACKED_ARRAYS; array++) outputs[array] = emptied(sources[array]);
    TRY(containers_replace(scope, outputs, PACKED_ARRAYS + 1));
    container->packing = (Packing){.format = p->format, .iso = p->iso};
    container->hints.by_col = to_vector || p->by_col;
    if (columns) hold_columns(container, columns);
    return GrB_SUCCESS;
}

/* ---- Out ---- */

static GrB_Info list_lines(Scope *scope, const Entries *coo, Packed *p) {
    Program *program;
    Buffer *flags;
    Selection firsts;
    TRY(program_for_width(scope, kernel_storage_build, coo->wide, &program));
    TRY(buffer_new_filled(scope, coo->count + 1, 1, 1, &flags)); /* the last gives the final offset */
    TRY(launch(scope, program, "flag_firsts", tiles_of(coo->count),
               ARGS(IDX(coo->count), BUF(NULL), BUF(coo->rows), BUF(flags))));
    TRY(select_flagged(scope, coo->wide, flags, coo->count + 1, &firsts));
    TRY(selected_slots(scope, &firsts, &p->arrays[OFFSETS]));
    p->listed = firsts.count - 1;
    return array_gather(scope, coo->wide, coo->rows, index_size(coo->wide), p->arrays[OFFSETS], p->listed,
                        &p->arrays[LINES]);
}

static GrB_Info spread_out(Scope *scope, Entries *e, Packed *p) {
    const uint64_t slots = packed_length(&(Packed){p->type, p->nrows, p->ncols, .format = GxB_FULL}, VALUES);
    if (p->format == GxB_FULL && p->count != slots)
        return FAIL(GrB_INVALID_VALUE, "only %" PRIu64 " positions have an entry, and the full format needs all",
                    p->count);
    TRY(conform(scope, e, CLGB_DENSE));
    p->arrays[PRESENT] = e->present;
    if (e->present || p->format == GxB_FULL) return GrB_SUCCESS;
    return buffer_new_filled(scope, slots, 1, 1, &p->arrays[PRESENT]);
}

static GrB_Info read_lines(Scope *scope, Container *container, bool by_col, Entries *e) {
    Store *store;
    TRY(container_columns(scope, container, &store));
    if (!store || !by_col) {
        TRY(container_read_stored(scope, container, &store));
        if (by_col && !is_vector(&container->shape)) TRY(store_transpose(scope, &store));
    }
    *e = store->entries;
    TRY(count_entries(scope, e));
    if (!is_vector(e)) return GrB_SUCCESS;
    return by_col ? unflatten(scope, e, &(Entries){.layout = LAYOUT_COO, 1, e->ncols, .count = 0})
                  : vector_as_column(scope, e);
}

GrB_Info unpack_from(Scope *scope, Container *container, Packed *p) {
    Entries e;
    TRY(read_lines(scope, container, p->by_col, &e));
    p->count = e.count;
    if (p->iso) TRY(container_is_iso(scope, container, &p->iso));
    p->iso &= e.count > 0;
    if (p->iso && !e.iso && e.present)
        TRY(convert_to_list(scope, &e, false)); /* so that the first value is an entry's */
    e.iso |= p->iso;
    if (is_compressed(p))
        TRY(convert_layout(scope, &e, p->format == GxB_SPARSE ? LAYOUT_CSR : LAYOUT_COO));
    else
        TRY(spread_out(scope, &e, p));
    if (!p->iso) TRY(spell_out_values(scope, &e));
    p->wide = e.wide;
    p->arrays[OFFSETS] = e.offsets;
    p->arrays[INDICES] = e.cols;
    p->arrays[VALUES] = e.values;
    return p->format == GxB_HYPERSPARSE ? list_lines(scope, &e, p) : GrB_SUCCESS;
}

GrB_Info download_packed(const Packed *p, PackedArray array, void *items) {
    const GrB_Type type = packed_type(p, array);
    const uint64_t length = packed_length(p, array);
    if (type != host_type(p, array)) return buffer_read_widened(p->arrays[array], length, items);
    return buffer_read(p->arrays[array], 0, items, length * type->size);
}
