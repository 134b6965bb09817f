#include "storage/hints.h"

#include <pthread.h>

#define HYPER_DEFAULT 0.0625
#define INITIAL_HINTS                                                                                                  \
    {                                                                                                                  \
        false, HYPER_DEFAULT, { 0.04, 0.05, 0.06, 0.08, 0.10, 0.20, 0.30, 0.40 }                                       \
    }

const double GxB_HYPER_DEFAULT = HYPER_DEFAULT, GxB_ALWAYS_HYPER = 1, GxB_NEVER_HYPER = -1;
const GxB_Format_Value GxB_FORMAT_DEFAULT = GxB_BY_ROW;
const DefaultHints initial_hints = INITIAL_HINTS;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static DefaultHints defaults = INITIAL_HINTS;

DefaultHints default_hints(void) {
    pthread_mutex_lock(&lock);
    const DefaultHints hints = defaults;
    pthread_mutex_unlock(&lock);
    return hints;
}

void set_default_hints(const DefaultHints *hints) {
    pthread_mutex_lock(&lock);
    defaults = *hints;
    pthread_mutex_unlock(&lock);
}

Hints hints_for(GrB_Index nrows, GrB_Index ncols) {
    const DefaultHints given = default_hints();
    size_t size_class = 0;
    while (size_class + 1 < GxB_NBITMAP_SWITCH && nrows > 1U << size_class && ncols > 1U << size_class) size_class++;
    return (Hints){ncols == 1 || (nrows != 1 && given.by_col), GxB_AUTO_SPARSITY, given.hyper_switch,
                   given.bitmap_switches[size_class]};
}

int32_t hinted_format(const Hints *hints, GrB_Index nrows, GrB_Index ncols, GrB_Index count) {
    const double positions = (double)nrows * (double)ncols;
    const double lines = (double)(hints->by_col ? ncols : nrows);
    const int32_t control =
        lines <= 1 && hints->control & GxB_HYPERSPARSE ? hints->control | GxB_SPARSE : hints->control;
    const bool may_be_dense = control & (GxB_BITMAP | GxB_FULL) && positions <= (double)GxB_INDEX_MAX;
    if (control & GxB_FULL && count > 0 && (double)count == positions) return GxB_FULL;
    if (may_be_dense && !(control & (GxB_SPARSE | GxB_HYPERSPARSE))) return GxB_BITMAP;
    if (may_be_dense && control & GxB_BITMAP && (double)count > hints->bitmap_switch * positions) return GxB_BITMAP;
    if (lines <= 1 || !(control & GxB_HYPERSPARSE)) return GxB_SPARSE;
    const bool is_hyper = hints->hyper_switch >= 1 || (double)count <= 2 * hints->hyper_switch * lines;
    return is_hyper || !(control & GxB_SPARSE) ? GxB_HYPERSPARSE : GxB_SPARSE;
}
