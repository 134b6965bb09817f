/* The entries of a matrix, or of a vector as one row, on the device. The buffers are borrowed, and never written
 * while they are shared, so any number of objects may share them. */
#pragma once

#include "algebra/type.h"
#include "primitives/layout.h"
#include "runtime/deferred.h"
#include "runtime/program.h"

#define COUNT_UNKNOWN UINT64_MAX /* a bitmap is counted only on request */

typedef struct {
    GrB_Type type;
    Layout layout;
    GrB_Index nrows, ncols, count;
    bool wide; /* indices have 64 bits */
    bool iso;  /* one stored value serves every entry */
    Buffer *offsets, *rows, *cols, *present, *values;
    struct LateCount *late; /* late_count.h; mostly NULL */
} Entries;

typedef enum { ARRAY_OFFSETS, ARRAY_ROWS, ARRAY_COLS, ARRAY_PRESENT, ARRAY_VALUES, ARRAYS } Array;

static inline Buffer **array_of(Entries *e, Array array) {
    return (Buffer * *const[ARRAYS]){&e->offsets, &e->rows, &e->cols, &e->present, &e->values}[array];
}

static inline void retain_arrays(Entries *e) {
    for (Array array = 0; array < ARRAYS; array++) retain(*array_of(e, array));
}

static inline void release_arrays(Entries *e) {
    for (Array array = 0; array < ARRAYS; array++) release(*array_of(e, array));
}

/* Queues whatever work on the arrays has been deferred. */
static inline GrB_Info force_entries(const Entries *e) {
    const Buffer *const arrays[] = {e->values, e->present, e->cols, e->rows, e->offsets};
    for (size_t i = 0; i < sizeof arrays / sizeof arrays[0]; i++) TRY(buffer_force(arrays[i]));
    return GrB_SUCCESS;
}

typedef struct {
    const Entries *entries; /* NULL admits every position */
    bool structural, complement;
} Mask;

/* Of a vector. Few functions take a dense matrix, and they say so. */
static inline bool is_dense(const Entries *e) { return e->layout == LAYOUT_BITMAP || e->layout == LAYOUT_FULL; }
static inline bool is_dense_matrix(const Entries *e) {
    return e->layout == LAYOUT_BITMAP_MATRIX || e->layout == LAYOUT_FULL_MATRIX;
}
static inline bool is_listed(const Entries *e) { return !is_dense(e) && !is_dense_matrix(e); }
/* A list with `present`, whose `count` is that of its slots. Only the functions that say so take one. */
static inline bool is_flagged(const Entries *e) { return e->present && is_listed(e); }
static inline bool is_uncounted(const Entries *e) { return is_flagged(e) || e->late; }
/* Whether a list of this length is worth keeping flagged or uncounted: a pass over it costs less than counting it. */
static inline bool suits_flags(clgb_Context context, uint64_t slots) {
    return slots > 0 && slots <= context->tuning->lead_overhead && may_defer(context);
}
/* Whether so many slots are far too many to keep for so many entries. */
static inline bool is_mostly_waste(uint64_t slots, uint64_t count) {
    enum { FREE_SLOTS = 1 << 13, SLOTS_PER_ENTRY = 32 };
    return slots > FREE_SLOTS + SLOTS_PER_ENTRY * count;
}
static inline bool is_vector(const Entries *e) { return e->layout == LAYOUT_SPARSE || is_dense(e); }
/* The length of the arrays that run along the entries. */
static inline uint64_t slot_count(const Entries *e) { return is_listed(e) ? e->count : e->nrows * e->ncols; }
static inline uint64_t value_count(const Entries *e) { return e->iso ? 1 : slot_count(e); }

/* No entries, in the shape of `like`. */
static inline Entries no_entries(const Entries *like, GrB_Type type) {
    return (Entries){type, is_vector(like) ? LAYOUT_SPARSE : LAYOUT_COO, like->nrows, like->ncols, .wide = like->wide};
}

/* A vector whose values are an array. */
static inline Entries full_vector(GrB_Type type, uint64_t size, bool wide, Buffer *values) {
    return (Entries){type, LAYOUT_FULL, 1, size, size, wide, .values = values};
}

/* A dense vector or matrix becomes a bitmap, and a list is flagged. */
static inline void set_presence(Entries *e, Buffer *present) {
    e->present = present;
    if (is_listed(e)) return;
    e->layout = is_vector(e) ? LAYOUT_BITMAP : LAYOUT_BITMAP_MATRIX;
    e->count = COUNT_UNKNOWN;
}

/* The values of a list, which may be flagged, as a dense vector over its slots; and the reverse. */
static inline Entries slot_values(const Entries *list) {
    return (Entries){list->type,
                     list->present ? LAYOUT_BITMAP : LAYOUT_FULL,
                     1,
                     list->count,
                     list->present ? COUNT_UNKNOWN : list->count,
                     list->wide,
                     list->iso,
                     .present = list->present,
                     .values = list->values};
}

static inline Entries with_slot_values(const Entries *list, const Entries *values) {
    if (values->count == 0) return no_entries(list, values->type);
    Entries e = *list;
    e.type = values->type;
    e.iso = values->iso;
    e.present = values->present;
    e.values = values->values;
    return e;
}

/* Half the range of 32 bits is left free, so that kernels may add two positions or round one up. */
static inline bool needs_wide(const Scope *scope, uint64_t largest) {
    return scope->context->always_wide || largest > INT32_MAX;
}

/* Kernels take a CSR matrix's offsets and a COO matrix's rows in the same argument. */
static inline const Buffer *row_array(const Entries *e) { return e->offsets ? e->offsets : e->rows; }

/* What a position is ANDed with to find its value. */
static inline uint64_t value_step(const Entries *e) { return e->iso ? 0 : UINT64_MAX; }

static inline Layout kernel_layout(const Entries *e) {
    return !is_dense_matrix(e) ? e->layout : e->present ? LAYOUT_BITMAP : LAYOUT_FULL;
}

/* For a kernel's OPERAND_PARAMETERS. */
#define OPERAND_ARGS_AS(e, layout)                                                                                     \
    BUF(row_array(e)), BUF((e)->cols), BUF((e)->present), BUF((e)->values), U32(layout),                               \
        IDX(is_listed(e) ? (e)->count : (e)->ncols), IDX(value_step(e))
#define OPERAND_ARGS(e) OPERAND_ARGS_AS(e, kernel_layout(e))

/* A mask as kernels take it. It is all run-time values, so that one program serves every kind of mask. */
typedef struct {
    Entries entries;
    uint32_t value_size; /* 0 to ignore values */
    uint64_t true_bits;  /* a value is true if it has any of these */
    bool complement;
} KernelMask;

static inline KernelMask kernel_mask(const Mask *mask) {
    const Entries *e = mask->entries;
    if (!e) return (KernelMask){.entries.layout = LAYOUT_FULL};
    if (mask->structural) {
        KernelMask structure = {*e, 0, 0, mask->complement};
        structure.entries.values = NULL; /* so that deferred ones are not made for it */
        return structure;
    }
    const uint64_t sign = e->type->class == CLASS_FLOAT ? (uint64_t)1 << (8 * e->type->size - 1) : 0;
    return (KernelMask){*e, (uint32_t)e->type->size, ~sign, mask->complement};
}

#define MASK_ARGS(m) OPERAND_ARGS(&(m).entries), U32((m).value_size), U64((m).true_bits), U32((m).complement)
