#include "storage/diagonal.h"

#include "storage/convert.h"
#include "storage/lines.h"

#include <stdlib.h>

enum { OFFSETS, COLS, VALUES };

typedef struct {
    Recipe recipe;
    Entries vector;
} Diagonal;

static void diagonal_destroy(void *object) {
    Diagonal *diagonal = object;
    release_as_input(diagonal->vector.present);
    release_as_input(diagonal->vector.values);
    free(diagonal);
}

static GrB_Info lay_out(Scope *scope, Entries *e) {
    const Sequence along = {NULL, 0, 1};
    TRY(lay_out_vector(scope, e, along, along, e->ncols, e->ncols));
    TRY(convert_layout(scope, e, LAYOUT_CSR));
    return force_entries(e);
}

static GrB_Info make_arrays(Scope *scope, Recipe *recipe) {
    Entries e = ((const Diagonal *)recipe)->vector;
    recipes_unlock(scope->context);
    const GrB_Info info = lay_out(scope, &e);
    recipes_lock(scope->context);
    TRY(info);
    recipe_fulfil(recipe, OFFSETS, e.offsets, false);
    recipe_fulfil(recipe, COLS, e.cols, false);
    recipe_fulfil(recipe, VALUES, e.values, false);
    return GrB_SUCCESS;
}

static GrB_Info add_outputs(Scope *scope, Recipe *recipe, bool shares_values, Entries *d) {
    TRY(recipe_output(scope, recipe, OFFSETS, d->nrows + 1, index_size(d->wide), &d->offsets));
    TRY(recipe_output(scope, recipe, COLS, d->count, index_size(d->wide), &d->cols));
    return shares_values ? GrB_SUCCESS : recipe_output(scope, recipe, VALUES, d->count, d->type->size, &d->values);
}

GrB_Info deferred_diagonal(Scope *scope, Store *vector, Entries *d) {
    const Entries *v = &vector->entries;
    *d = (Entries){v->type, LAYOUT_CSR, v->ncols, v->ncols, v->count, v->wide, v->iso, .values = v->values};
    Diagonal *diagonal = recipe_new(scope, sizeof *diagonal, diagonal_destroy);
    if (!diagonal) return GrB_OUT_OF_MEMORY;
    diagonal->recipe.advance = make_arrays;
    diagonal->vector = *v;
    recipes_lock(scope->context);
    hold_as_input(v->present);
    hold_as_input(v->values);
    const GrB_Info info = add_outputs(scope, &diagonal->recipe, v->iso || !v->present, d);
    release(diagonal);
    recipes_unlock(scope->context);
    return info;
}
