/* Wears a failing case down to its cause. */
#include "property.h"

static Case case_copy(const Case *c) {
    Case copy = *c;
    for (int role = 0; role < ROLES; role++) copy.operands[role].dense = dense_copy(&c->operands[role].dense);
    return copy;
}

/* Takes the candidate in place of the case if it still fails. */
static bool adopt(const Property *property, Case *c, Case candidate) {
    const bool fails = property->check(&candidate) != NULL;
    case_free(fails ? c : &candidate);
    if (fails) *c = candidate;
    return fails;
}

static size_t axis_size(const Case *c, Axis axis) {
    for (const Operand *operand = c->operands; operand < c->operands + ROLES; operand++) {
        if (operand->form.rows == axis) return operand->dense.nrows;
        if (operand->form.cols == axis) return operand->dense.ncols;
    }
    return 0;
}

static Case without_lines(const Case *c, Axis axis, size_t first, size_t count) {
    Case smaller = *c;
    for (int role = 0; role < ROLES; role++) {
        const Operand *from = &c->operands[role];
        const size_t rows_cut = from->form.rows == axis ? count : 0;
        const size_t cols_cut = from->form.cols == axis ? count : 0;
        Dense *to = &smaller.operands[role].dense;
        *to = dense_new(from->dense.type, from->dense.nrows - rows_cut, from->dense.ncols - cols_cut);
        for (size_t p = 0; p < dense_size(to); p++) {
            const size_t i = p / to->ncols;
            const size_t j = p % to->ncols;
            const size_t source = (i < first ? i : i + rows_cut) * from->dense.ncols + (j < first ? j : j + cols_cut);
            if (from->dense.present[source]) dense_set(to, p, from->dense.values[source]);
        }
    }
    return smaller;
}

static bool shrink_options(const Property *property, Case *c) {
    bool progress = false;
#define TRY_SIMPLER(condition, change)                                                                                 \
    if (condition) {                                                                                                   \
        Case simpler = case_copy(c);                                                                                   \
        simpler.change;                                                                                                \
        progress |= adopt(property, c, simpler);                                                                       \
    }
    TRY_SIMPLER(c->output_is != OUTPUT, output_is = OUTPUT)
    TRY_SIMPLER(c->rule.accum.name != NO_OP, rule.accum.name = NO_OP)
    TRY_SIMPLER(c->rule.complement, rule.complement = false)
    TRY_SIMPLER(c->rule.has_mask && c->output_is != MASK, rule.has_mask = false)
    TRY_SIMPLER(c->rule.replace, rule.replace = false)
    for (int role = 0; role < ROLES; role++) {
        TRY_SIMPLER(c->operands[role].placement.transposed, operands[role].placement.transposed = false)
        TRY_SIMPLER(c->operands[role].placement.iso, operands[role].placement.iso = false)
        TRY_SIMPLER(c->operands[role].placement.changed, operands[role].placement.changed = false)
        TRY_SIMPLER(c->operands[role].placement.unsettled, operands[role].placement.unsettled = false)
    }
    return progress;
}

/* A fault at the edge of a tile needs a large case, which could take very long to wear down entry by entry. */
enum { MOST_PIECES = 32 };

static bool shrink_axis(const Property *property, Case *c, Axis axis) {
    const size_t before = axis_size(c, axis);
    for (size_t count = before; count > 0 && count * MOST_PIECES >= axis_size(c, axis); count /= 2)
        for (size_t first = 0; first + count <= axis_size(c, axis);)
            if (!adopt(property, c, without_lines(c, axis, first, count))) first += count;
    return axis_size(c, axis) < before;
}

static bool shrink_entries(const Property *property, Case *c, int role) {
    const size_t size = dense_size(&c->operands[role].dense);
    bool progress = false;
    for (size_t count = size; count > 0 && count * MOST_PIECES >= size; count /= 2)
        for (size_t first = 0; first < size; first += count) {
            Case emptier = case_copy(c);
            bool changed = false;
            for (size_t p = first; p < first + count && p < size; p++) {
                changed |= emptier.operands[role].dense.present[p];
                emptier.operands[role].dense.present[p] = false;
            }
            if (changed)
                progress |= adopt(property, c, emptier);
            else
                case_free(&emptier);
        }
    return progress;
}

void shrink(const Property *property, Case *c) {
    for (bool progress = true; progress;) {
        progress = false;
        for (Axis axis = AXIS_M; axis < AXES; axis++) progress |= shrink_axis(property, c, axis);
        progress |= shrink_options(property, c);
        for (int role = 0; role < ROLES; role++) progress |= shrink_entries(property, c, role);
    }
}
