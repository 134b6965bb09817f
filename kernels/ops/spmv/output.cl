/* Where the sum of a row goes. The prelude defines these switches:
 *   COMPLETE  x is full and there is no mask, so every filled row has a sum
 *   MERGES    the sum meets the output's old entry by a rule; otherwise it is stored as it is */
#include "ops/spmv/holes.cl"
#if MERGES
#include "primitives/rule.cl"
#else
#include "primitives/pattern.cl"
typedef TValue Result;
#endif
#include "ops/spmv/ending.cl"

/* Each argument of a launch takes time, so a kernel has only those that it needs. */
#if MERGES
#define OUTPUT_PARAMETERS                                                                                              \
    OUT(Result) values, OUT(uchar) present, IN(uchar) has_row, Index nrows, IN(uchar) old_present,                     \
        IN(Left) old_values, ulong old_literal, uint old_layout, Index old_step, uint keeps_admitted,                  \
        uint keeps_shut_out
#define OUTPUT                                                                                                         \
    ((Output){ENDING,                                                                                                  \
              values,                                                                                                  \
              present,                                                                                                 \
              has_row,                                                                                                 \
              nrows,                                                                                                   \
              {0, 0, old_present, old_layout},                                                                         \
              old_values,                                                                                              \
              old_literal,                                                                                             \
              old_step,                                                                                                \
              {0, 0, keeps_admitted != 0, keeps_shut_out != 0}})
#elif COMPLETE
#define OUTPUT_PARAMETERS OUT(Result) values
#define OUTPUT ((Output){ENDING, values, 0, ROWS_OF_ENDING})
#else
#define OUTPUT_PARAMETERS OUT(Result) values, OUT(uchar) present, IN(uchar) has_row, Index nrows
#define OUTPUT ((Output){ENDING, values, present, has_row, nrows})
#endif

typedef struct {
    Ending *ending;
    global Result *values;
    global uchar *present;
    global const uchar *has_row; /* null if no row is empty */
    Index nrows;
#if MERGES
    Pattern old;
    global const Left *old_values; /* null if each has the bits of the literal */
    ulong old_literal;
    Index old_step;
    Rule rule;
#endif
} Output;

#define NO_MASK ((Mask){{0}}) /* for a complete product, which never asks it */

INLINE void write_row(Output out, Mask mask, Index position, Sum sum) {
#if MERGES
    Operands in = {.right = sum.value,
                   .has_left = has_dense_entry(out.old, position),
                   .has_right = sum.found,
                   .admitted = !MASKED || sum.found || admits(mask, 0, position)};
    if (in.has_left)
        in.left = out.old_values ? out.old_values[position & out.old_step] : FROM_LITERAL(Left, out.old_literal);
    const bool has_entry = is_candidate(out.rule, in.has_left, in.has_right, in.admitted);
    Result result = {0};
    if (has_entry && evaluate(out.rule, in, position, &result) && WRITES_VALUES) out.values[position] = result;
    if (out.present) out.present[position] = has_entry;
    end_row(out.ending, position, result, has_entry);
#else
    if (WRITES_VALUES && (COMPLETE || sum.found)) out.values[position] = sum.value;
    if (!COMPLETE) out.present[position] = sum.found;
    end_row(out.ending, position, sum.value, sum.found);
#endif
}

/* All work-items of the launch share this out. */
INLINE void write_empty_rows(Output out, Mask mask) {
    if (out.has_row)
        for (size_t row = get_global_id(0); row < out.nrows; row += get_global_size(0))
            if (!out.has_row[row]) write_row(out, mask, (Index)row, (Sum){0});
}
