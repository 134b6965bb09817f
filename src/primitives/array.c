#include "primitives/array.h"

#include "algebra/prelude.h"

#include "kernel_sources.h"

static GrB_Info move_program(Scope *scope, bool wide, size_t item_size, Program **program) {
    Prelude prelude;
    prelude_open(&prelude, wide);
    prelude_bytes(&prelude, "Item", item_size);
    return program_get(scope, kernel_primitives_move, &prelude, program);
}

GrB_Info array_gather(Scope *scope, bool wide, const Buffer *items, size_t item_size, const Buffer *positions,
                      uint64_t count, Buffer **result) {
    Program *program;
    TRY(buffer_new(scope, count, item_size, result));
    if (count == 0) return GrB_SUCCESS;
    TRY(move_program(scope, wide, item_size, &program));
    return launch(scope, program, "gather", tiles_of(count),
                  ARGS(IDX(count), BUF(items), BUF(positions), BUF(*result)));
}

GrB_Info array_scatter(Scope *scope, bool wide, const Buffer *items, size_t item_size, const Buffer *positions,
                       const Buffer *flags, uint64_t count, uint64_t length, Buffer **result, const Buffer *present) {
    Program *program;
    TRY(buffer_new(scope, length, item_size, result));
    if (count == 0) return GrB_SUCCESS;
    TRY(move_program(scope, wide, item_size, &program));
    return launch(scope, program, "scatter", tiles_of(count),
                  ARGS(IDX(count), BUF(items), BUF(positions), BUF(flags), BUF(*result), BUF(present)));
}

GrB_Info array_compact(Scope *scope, const Selection *selection, size_t item_size, Buffer **items, Buffer **indices) {
    const Buffer *original = *items;
    const Buffer *original_indices = indices ? *indices : NULL;
    Program *program;
    if (!original) return GrB_SUCCESS;
    TRY(move_program(scope, selection->wide, item_size, &program));
    TRY(buffer_new(scope, selection->count, item_size, items));
    if (indices) TRY(buffer_new(scope, selection->count, index_size(selection->wide), indices));
    return launch(scope, program, "compact", selection->tiles,
                  ARGS(BUF(original), BUF(original_indices), SELECTION_ARGS(*selection), BUF(*items),
                       BUF(indices ? *indices : NULL)));
}

/* So that a program can pass doubles to and from a device that has none. */
static GrB_Info cast_on_host(Scope *scope, GrB_Type to, GrB_Type from, uint64_t count, const Buffer *items,
                             Buffer *result) {
    char *originals = scope_array(scope, count, from->size);
    char *casts = scope_array(scope, count, to->size);
    if (!originals || !casts) return GrB_OUT_OF_MEMORY;
    TRY(buffer_read(items, 0, originals, count * from->size));
    for (uint64_t k = 0; k < count; k++) cast_value(to, casts + k * to->size, from, originals + k * from->size);
    return buffer_write(result, 0, casts, count * to->size);
}

GrB_Info array_cast(Scope *scope, GrB_Type to, GrB_Type from, uint64_t count, Buffer **items) {
    if (to == from || !*items) return GrB_SUCCESS;
    const Buffer *original = *items;
    TRY(buffer_new(scope, count, to->size, items));
    if (count == 0) return GrB_SUCCESS;
    if ((is_double(to) || is_double(from)) && !scope->context->info->has_fp64)
        return cast_on_host(scope, to, from, count, original, *items);
    Prelude prelude;
    Program *program;
    prelude_open(&prelude, true);
    prelude_type(&prelude, "To", to);
    prelude_type(&prelude, "From", from);
    prelude_cast(&prelude, "cast", to, from);
    TRY(program_get(scope, kernel_primitives_cast, &prelude, &program));
    return launch(scope, program, "cast_all", tiles_of(count), ARGS(IDX(count), BUF(original), BUF(*items)));
}

GrB_Info list_arrays_new(Scope *scope, Entries *list) {
    const size_t index = index_size(list->wide);
    if (list->layout == LAYOUT_CSR) TRY(buffer_new(scope, list->nrows + 1, index, &list->offsets));
    if (list->layout == LAYOUT_COO) TRY(buffer_new(scope, list->count, index, &list->rows));
    TRY(buffer_new(scope, list->count, index, &list->cols));
    if (list->iso && list->values) return GrB_SUCCESS;
    return buffer_new(scope, value_count(list), list->type->size, &list->values);
}
