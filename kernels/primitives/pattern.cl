/* Finding a position in an operand or a mask of any layout (src/primitives/entries.h). */
#include "primitives/layout.h"

typedef struct {
    global const Index *rows, *cols; /* rows: the offsets of a CSR matrix, or the row of each COO entry */
    global const uchar *present;
    uint layout;
    Index count; /* of its entries; if it is dense, of its columns */
} Pattern;

#define OPERAND_PARAMETERS(Type, name)                                                                                 \
    IN(Index)                                                                                                          \
    name##_rows, IN(Index) name##_cols, IN(uchar) name##_present, IN(Type) name##_values, uint name##_layout,          \
        Index name##_count, Index name##_step
#define PATTERN(name) ((Pattern){name##_rows, name##_cols, name##_present, name##_layout, name##_count})

/* For a pattern that is dense or empty. */
INLINE bool has_dense_entry(Pattern pattern, Index col) {
    return pattern.layout == LAYOUT_BITMAP ? pattern.present[col] != 0 : pattern.layout == LAYOUT_FULL;
}

/* Where a row's entries begin and end, in a pattern that is not dense. */
INLINE void find_row(Pattern pattern, Index row, Index *begin, Index *end) {
    *begin = 0, *end = pattern.count;
    if (pattern.layout == LAYOUT_CSR) {
        *begin = pattern.rows[row];
        *end = pattern.rows[row + 1];
    } else if (pattern.layout == LAYOUT_COO) {
        *begin = lower_bound(pattern.rows, 0, *end, row);
        *end = lower_bound(pattern.rows, *begin, *end, row + 1);
    }
}

INLINE bool locate(Pattern pattern, Index row, Index col, Index *position) {
    *position = row * pattern.count + col;
    if (pattern.layout >= LAYOUT_BITMAP) return has_dense_entry(pattern, *position);
    Index begin, end;
    find_row(pattern, row, &begin, &end);
    *position = lower_bound(pattern.cols, begin, end, col);
    return *position < end && pattern.cols[*position] == col && (!pattern.present || pattern.present[*position]);
}

/* The row of an entry, in a pattern that is not dense. */
INLINE Index row_at(Pattern pattern, Index nrows, Index position) {
    if (pattern.layout == LAYOUT_CSR) return lower_bound(pattern.rows + 1, 0, nrows - 1, position + 1);
    return pattern.layout == LAYOUT_COO ? pattern.rows[position] : 0;
}

typedef struct {
    Pattern pattern;
    global const uchar *values;
    Index step;
    uint value_size;
    ulong true_bits;
    bool complement;
} Mask;

#define MASK_PARAMETERS                                                                                                \
    OPERAND_PARAMETERS(uchar, mask), uint mask_value_size, ulong mask_true_bits, uint mask_complement
#define MASK ((Mask){PATTERN(mask), mask_values, mask_step, mask_value_size, mask_true_bits, mask_complement != 0})

INLINE bool mask_verdict(Mask mask, bool has_entry, Index position) {
    if (has_entry && mask.value_size) {
        const Index p = position & mask.step;
        const ulong bits = mask.value_size == 1   ? mask.values[p]
                           : mask.value_size == 2 ? ((global const ushort *)mask.values)[p]
                           : mask.value_size == 4 ? ((global const uint *)mask.values)[p]
                                                  : ((global const ulong *)mask.values)[p];
        has_entry = (bits & mask.true_bits) != 0;
    }
    return has_entry != mask.complement;
}

INLINE bool admits(Mask mask, Index row, Index col) {
    Index position;
    const bool has_entry = locate(mask.pattern, row, col, &position);
    return mask_verdict(mask, has_entry, position);
}

/* For a mask that is dense or empty. */
INLINE bool admits_dense(Mask mask, Index col) { return mask_verdict(mask, has_dense_entry(mask.pattern, col), col); }
