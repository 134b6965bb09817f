#include "property.h"

#include <stdio.h>
#include <stdlib.h>

/* ---- Generating ---- */

/* Around the edges of words (32), rounds (256) and tiles (1024, 2048), and past the largest merge that is done in one
 * launch. */
static void choose_dimensions(Random *random, bool has_matrix, size_t *m, size_t *n) {
    static const size_t short_sides[] = {0, 1, 1, 2, 3, 5, 8, 17, 31, 32, 33, 70};
    static const size_t long_sides[] = {255, 256, 257, 511, 513, 1023, 1024, 1025, 2047, 2049, 3000};
    *m = PICK(random, short_sides);
    *n = one_in(random, has_matrix ? 2 : 3) ? PICK(random, short_sides) : PICK(random, long_sides);
    if (!has_matrix && one_in(random, 25)) *n = 140001;
    if (has_matrix && one_in(random, 2)) {
        const size_t swapped = *m;
        *m = *n;
        *n = swapped;
    }
}

/* K is drawn as M is, and L as N is; often they are the same. */
static void choose_sizes(Random *random, const Case *c, size_t sizes[AXES]) {
    enum { MOST_POSITIONS = 70 * 3000 };
    bool has_matrix = false;
    for (int role = 0; role < ROLES; role++) has_matrix |= c->operands[role].form.rows != NO_AXIS;
    for (bool fits = false; !fits;) {
        sizes[NO_AXIS] = 1;
        choose_dimensions(random, has_matrix, &sizes[AXIS_M], &sizes[AXIS_N]);
        choose_dimensions(random, has_matrix, &sizes[AXIS_K], &sizes[AXIS_L]);
        if (one_in(random, 3)) sizes[AXIS_K] = sizes[AXIS_M];
        if (one_in(random, 3)) sizes[AXIS_L] = sizes[AXIS_N];
        fits = true;
        for (int role = 0; role < ROLES; role++) {
            const size_t positions = sizes[c->operands[role].form.rows] * sizes[c->operands[role].form.cols];
            fits &= positions <= MOST_POSITIONS && positions <= test_largest();
        }
    }
}

/* Small, so that real arithmetic is exact; with zeros, negatives and fractions, so that masks and casts show. */
static Number random_value(Random *random, Type type) {
    const Number value = (Number)random_below(random, 13) - 4;
    return model_cast(type, is_real(type) ? FP64 : INT64, is_real(type) ? value / 2 : value);
}

static void fill(Random *random, Operand *operand) {
    static const uint64_t densities[] = {0, 2, 20, 100, 300, 500, 900, 1000, 1000};
    enum { EVEN, ONE_FULL_ROW, EMPTY_STRETCH, SHAPES };
    Dense *dense = &operand->dense;
    const uint64_t per_thousand = PICK(random, densities);
    const uint64_t shape = one_in(random, 2) ? EVEN : random_below(random, SHAPES);
    const size_t size = dense_size(dense);
    const size_t marked = random_below(random, size + 1);
    const Number only_value = random_value(random, dense->type);
    for (size_t p = 0; p < size; p++) {
        bool present = random_below(random, 1000) < per_thousand;
        if (shape == ONE_FULL_ROW && p / dense->ncols == marked / dense->ncols) present = true;
        if (shape == EMPTY_STRETCH && p >= marked / 8 && p < marked) present = false;
        if (present) dense_set(dense, p, operand->placement.iso ? only_value : random_value(random, dense->type));
    }
}

static Placement random_placement(Random *random, bool is_vector, bool huge) {
    const clgb_Format listed = is_vector ? CLGB_SPARSE : CLGB_COO;
    const clgb_Format formats[] = {CLGB_AUTO, listed,
                                   huge        ? listed
                                   : is_vector ? CLGB_DENSE
                                               : CLGB_CSR,
                                   huge ? CLGB_AUTO : CLGB_DENSE};
    return (Placement){is_vector,         !is_vector && one_in(random, 3), huge,
                       one_in(random, 5), PICK(random, formats),           one_in(random, 3),
                       !one_in(random, 3)};
}

static bool same_form(Form a, Form b) { return a.rows == b.rows && a.cols == b.cols && a.type == b.type; }

Case generate_case(const Property *property, uint64_t seed, bool varied) {
    Random random = {seed};
    Case c = {.seed = seed, .output_is = OUTPUT};
    const bool wide = varied && one_in(&random, 4);
    const bool huge = property->choose(&random, wide || !varied, &c) && wide && one_in(&random, 2);
    /* Each pair of a variant and a work-group size has programs of its own, so a short run keeps to one size for each.
     */
    const size_t drawn = random_below(&random, context_count() / 2);
    c.context = test_is_thorough() ? drawn : (c.variant + test_seed()) % (context_count() / 2);
    if (wide && !huge) c.context += context_count() / 2;
    if (one_in(&random, 2)) c.context += context_count();
    c.rule.has_mask = one_in(&random, 2);
    c.rule.structural = one_in(&random, 2);
    c.rule.complement = one_in(&random, c.rule.has_mask ? 2 : 20);
    c.rule.replace = one_in(&random, 2);
    if (one_in(&random, 2)) c.rule.accum.name = NO_OP;

    const int shared = (int)random_below(&random, 3 * (uint64_t)ROLES);
    if (shared < ROLES && shared != MASK && same_form(c.operands[shared].form, c.operands[OUTPUT].form))
        c.output_is = shared;
    c.operands[MASK].form = c.operands[OUTPUT].form;
    if (shared == MASK && c.rule.has_mask)
        c.output_is = MASK;
    else
        c.operands[MASK].form.type = (Type)random_below(&random, TYPE_COUNT);

    size_t sizes[AXES];
    choose_sizes(&random, &c, sizes);
    for (int role = 0; role < ROLES; role++) {
        Operand *operand = &c.operands[role];
        operand->dense = dense_new(operand->form.type, sizes[operand->form.rows], sizes[operand->form.cols]);
        operand->placement = random_placement(&random, operand->form.rows == NO_AXIS, huge);
        if (role < LEFT || role == c.output_is) operand->placement.transposed = false;
        if (role != MASK || c.rule.has_mask) fill(&random, operand);
    }
    return c;
}

void case_free(Case *c) {
    for (int role = 0; role < ROLES; role++) dense_free(&c->operands[role].dense);
}

/* ---- Calling ---- */

Call call_open(const Case *c, bool transpose_first, bool transpose_second) {
    Call call = {.accum = library_op(c->rule.accum)};
    for (int role = 0; role < ROLES; role++)
        if (role == OUTPUT ? c->output_is == OUTPUT : role != MASK || c->rule.has_mask)
            call.objects[role] = object_from(&c->operands[role].dense, c->operands[role].placement);
    call.objects[OUTPUT] = call.objects[c->output_is];
    OK(GrB_Descriptor_new(&call.desc));
    if (c->rule.replace) OK(GrB_Descriptor_set(call.desc, GrB_OUTP, GrB_REPLACE));
    if (c->rule.structural) OK(GrB_Descriptor_set(call.desc, GrB_MASK, GrB_STRUCTURE));
    if (c->rule.complement) OK(GrB_Descriptor_set(call.desc, GrB_MASK, GrB_COMP));
    if (transpose_first) OK(GrB_Descriptor_set(call.desc, GrB_INP0, GrB_TRAN));
    if (transpose_second) OK(GrB_Descriptor_set(call.desc, GrB_INP1, GrB_TRAN));
    return call;
}

const char *call_close(const Case *c, Call *call, GrB_Info info, Dense *result) {
    const Operand *output = &c->operands[c->output_is];
    Dense expected = model_write(&output->dense, &c->operands[MASK].dense, c->rule, result);
    const char *problem =
        info != GrB_SUCCESS ? clgb_last_error() : difference(call->objects[OUTPUT], &expected, output->placement);
    for (int role = LEFT; role < ROLES && !problem; role++)
        if (role != c->output_is &&
            difference(call->objects[role], &c->operands[role].dense, c->operands[role].placement))
            problem = "an input has changed";
    for (int role = c->output_is != OUTPUT; role < ROLES; role++) object_free(&call->objects[role]);
    GrB_free(&call->desc);
    dense_free(&expected);
    dense_free(result);
    return problem;
}

/* ---- Running ---- */

static void print_operand(const char *role, const Operand *operand) {
    enum { MOST_PRINTED = 40 };
    static const char *const formats[] = {"AUTO", "CSR", "COO", "SPARSE", "DENSE"};
    const Dense *dense = &operand->dense;
    const Placement placement = operand->placement;
    print_error("  %s: %zu x %zu %s %s%s%s%s%s%s:", role, dense->nrows, dense->ncols, type_names[dense->type],
                formats[placement.format], placement.transposed ? ", stored transposed" : "",
                placement.iso ? ", iso" : "", placement.huge ? ", spread over 2^60" : "",
                placement.changed ? ", with changes pending" : "",
                placement.unsettled && placement.format == CLGB_AUTO ? ", unsettled" : "");
    size_t count = 0;
    for (size_t p = 0; p < dense_size(dense); p++)
        if (dense->present[p] && count++ < MOST_PRINTED)
            print_error(" (%zu,%zu)=%Lg", p / dense->ncols, p % dense->ncols, dense->values[p]);
    print_error(" [%zu entries]\n", count);
}

static void print_case(const Property *property, const Case *c) {
    static const char *const roles[] = {"output", "mask", "left", "right"};
    const WriteRule *rule = &c->rule;
    print_error("  %s in context %zu%s%s\n", property->variant_name(c->variant), c->context % (context_count() / 2),
                c->context % context_count() >= context_count() / 2 ? " with 64-bit indices" : "",
                c->context >= context_count() ? ", taking all for large" : "");
    print_error("  mask: %s%s%s; accumulator: %s %s\n",
                rule->has_mask ? rule->structural ? "structural" : "by value" : "none",
                rule->complement ? ", complemented" : "", rule->replace ? ", replace" : "",
                rule->accum.name == NO_OP ? "none" : op_names[rule->accum.name],
                rule->accum.name == NO_OP ? "" : type_names[rule->accum.type]);
    if (c->output_is != OUTPUT) print_error("  the output is also the %s\n", roles[c->output_is]);
    for (int role = c->output_is != OUTPUT; role < ROLES; role++)
        if (role != MASK || rule->has_mask) print_operand(roles[role], &c->operands[role]);
}

void check_property(const Property *property) {
    enum { VARIED_TRIALS = 7 };
    Random seeds = {test_seed()};
    for (size_t trial = 0; trial < test_trials(property->trials); trial++) {
        Case c = generate_case(property, random_bits(&seeds), trial < VARIED_TRIALS || test_is_thorough());
        use_context(c.context);
        const char *problem = property->check(&c);
        if (problem) {
            print_error("TEST_SEED=%" PRIu64 " TEST_THOROUGH=%d, trial %zu: %s\nshrunk to:\n", test_seed(),
                        test_is_thorough(), trial, problem);
            shrink(property, &c);
            print_case(property, &c);
            const char *smallest = property->check(&c);
            print_error("  %s\n", smallest ? smallest : "(it passed on this last run, so it depends on timing)");
        }
        case_free(&c);
        if (problem) fail();
    }
}
