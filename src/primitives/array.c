#include "primitives/array.h"

#include "algebra/prelude.h"

#include "kernel_sources.h"

static GrB_Info move_items(Scope *scope, const char *kernel, bool wide, const Buffer *items, size_t item_size,
                           const Buffer *positions, uint64_t count, Buffer *result) {
    if (count == 0) return GrB_SUCCESS;
    Prelude prelude;
    Program *program;
    TRY(prelude_open(scope, wide, &prelude));
    prelude_bytes(&prelude, "Item", item_size);
    TRY(program_get(scope, kernel_primitives_move, &prelude, &program));
    return launch(scope, program, kernel, tiles_of(count), ARGS(IDX(count), BUF(items), BUF(positions), BUF(result)));
}

GrB_Info array_gather(Scope *scope, bool wide, const Buffer *items, size_t item_size, const Buffer *positions,
                      uint64_t count, Buffer **result) {
    TRY(buffer_new(scope, count, item_size, result));
    return move_items(scope, "gather", wide, items, item_size, positions, count, *result);
}

GrB_Info array_scatter(Scope *scope, bool wide, const Buffer *items, size_t item_size, const Buffer *positions,
                       uint64_t count, uint64_t length, Buffer **result) {
    TRY(buffer_new(scope, length, item_size, result));
    return move_items(scope, "scatter", wide, items, item_size, positions, count, *result);
}

GrB_Info array_cast(Scope *scope, GrB_Type to, GrB_Type from, uint64_t count, Buffer **items) {
    if (to == from || !*items) return GrB_SUCCESS;
    const Buffer *original = *items;
    TRY(buffer_new(scope, count, to->size, items));
    if (count == 0) return GrB_SUCCESS;
    Prelude prelude;
    Program *program;
    TRY(prelude_open(scope, true, &prelude));
    prelude_type(&prelude, "To", to);
    prelude_type(&prelude, "From", from);
    prelude_cast(&prelude, "cast", to, from);
    TRY(program_get(scope, kernel_primitives_cast, &prelude, &program));
    return launch(scope, program, "cast_all", tiles_of(count), ARGS(IDX(count), BUF(original), BUF(*items)));
}
