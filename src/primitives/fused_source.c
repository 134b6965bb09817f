/* Writes the prelude of a fused kernel: each step's own prelude under new names, and macros that wire the steps. */
#include "algebra/prelude.h"
#include "primitives/fusion.h"

#include "kernel_sources.h"

typedef struct {
    const Chain *chain;
    Text *parameters, *declarations, *loads, *uniform, *steps, *folds;
} Macros;

static const char *type_of_input(const Step *step, StepInput input) {
    static const char *const by_size[] = {[1] = "uchar", [2] = "ushort", [4] = "uint", [8] = "ulong"};
    if (step->kind == STEP_SCATTER && input == SCATTERED_COLS) return "uint";
    if (input == LEFT_VALUES) return step->kind == STEP_FOLD ? "Value" : "Left";
    return input == RIGHT_VALUES ? "Right" : input == MASK_VALUES ? by_size[step->traits.mask_size] : "uchar";
}

static void append_type(Text *text, const Step *step, size_t place, StepInput input) {
    text_join(text, type_of_input(step, input), NULL);
    if (input < MASK_VALUES) text_printf(text, "_%zu", place);
}

/* An array is loaded a batch ahead, and one value for all positions before the loop. */
static void append_input(const Macros *source, Text *code, size_t place, StepInput input) {
    const Step *step = &source->chain->steps[place]->step;
    const Wire wire = source->chain->wires[place][input];
    if (wire.source == FROM_STEP) {
        text_printf(code, "%s_%u", wire.output == OUTPUT_VALUES ? "value" : "present", wire.number);
        return;
    }
    const bool varies =
        wire.source == FROM_ARRAY && !is_uniform(step) && !(input <= MASK_VALUES && step->traits.iso[input]);
    Text *declarations = source->declarations;
    append_type(declarations, step, place, input);
    text_printf(declarations, varies ? " input_%zu_%u[LOADED];" : " input_%zu_%u = ", place, input);
    Text *fetch = varies ? source->loads : declarations;
    if (varies) text_printf(fetch, "input_%zu_%u[k] = ", place, input);
    text_join(fetch,
              wire.source == FROM_LITERAL ? "FROM_BITS("
              : wire.source == FROM_ARRAY ? "ITEM_OF("
                                          : "NOTHING(",
              NULL);
    append_type(fetch, step, place, input);
    text_printf(fetch, ", parameter_%u, %s);", wire.number, varies ? "p" : "0");
    text_printf(code, varies ? "input_%zu_%u[k]" : "input_%zu_%u", place, input);
}

static void append_presence(const Macros *source, Text *code, size_t place, StepInput operand) {
    const Step *step = &source->chain->steps[place]->step;
    if (step->inputs[LEFT_PRESENT + operand])
        append_input(source, code, place, LEFT_PRESENT + operand);
    else
        text_join(code, step->traits.full[operand] ? "1" : "0", NULL);
}

static void append_mask(const Macros *source, Text *code, size_t place) {
    const Traits *traits = &source->chain->steps[place]->step.traits;
    const Source from = source->chain->wires[place][MASK_VALUES].source;
    text_printf(code, "%d != (", traits->complement);
    append_presence(source, code, place, MASK_VALUES);
    text_join(code, " != 0", NULL);
    if (from != NO_SOURCE) {
        text_join(code, " && (", NULL);
        append_input(source, code, place, MASK_VALUES);
        if (from != FROM_STEP && traits->mask_is_real) text_join(code, " << 1", NULL); /* -0 is false */
        text_join(code, ") != 0", NULL);
    }
    text_join(code, ")", NULL);
}

static void append_fold(const Macros *source, size_t place, size_t number) {
    const bool *writes = source->chain->writes[place];
    text_printf(source->steps, "FOLD(%zu, ", place);
    append_input(source, source->steps, place, LEFT_VALUES);
    text_join(source->steps, ", ", NULL);
    append_presence(source, source->steps, place, LEFT_VALUES);
    text_join(source->steps, ")", NULL);
    text_printf(source->folds, " X(%zu, %zu, ", place, number);
    for (StepOutput which = 0; which < STEP_OUTPUTS; which++) {
        if (writes[which]) text_printf(source->folds, "output_%zu_%u", place, which);
        text_join(source->folds, writes[which] ? "" : "0", which == OUTPUT_VALUES ? ", " : ")", NULL);
    }
}

static void append_stores(const Macros *source, Text *code, size_t place) {
    const bool is_once = is_uniform(&source->chain->steps[place]->step);
    for (StepOutput which = 0; which < STEP_OUTPUTS; which++)
        if (source->chain->writes[place][which])
            text_printf(code, "%s output_%zu_%u[p] = %s_%zu;", is_once ? "if (get_global_id(0) == 0)" : "", place,
                        which, which == OUTPUT_VALUES ? "value" : "present", place);
}

static void append_gather(const Macros *source, size_t place) {
    const Wire *wires = source->chain->wires[place];
    text_printf(source->declarations, "DECLARE_GATHERED(%zu)", place);
    text_printf(source->loads, "GATHER(%zu, parameter_%u, parameter_%u, parameter_%u, ", place,
                wires[GATHERED_COLS].number, wires[DENSE_NCOLS].number, wires[DENSE_VALUES].number);
    text_printf(source->loads, wires[GATHERED_OFFSETS].source ? "ROW_OF(parameter_%u, parameter_%u), " : "0, ",
                wires[GATHERED_OFFSETS].number, wires[DENSE_NROWS].number);
    text_printf(source->loads, wires[DENSE_PRESENT].source ? "parameter_%u[position])" : "true)",
                wires[DENSE_PRESENT].number);
    text_printf(source->steps, "TAKE_GATHERED(%zu)", place);
    append_stores(source, source->steps, place);
}

static void append_scatter(const Macros *source, size_t place) {
    const Wire *wires = source->chain->wires[place];
    Text *code = source->steps;
    text_join(code, "if (", NULL);
    append_mask(source, code, place);
    text_printf(code, ") do_step_%zu(", place);
    if (wires[SCATTERED_OFFSETS].source)
        text_printf(code, "ROW_START(parameter_%u, parameter_%u) + ", wires[SCATTERED_OFFSETS].number,
                    wires[SCATTERED_SHAPE].number);
    append_input(source, code, place, SCATTERED_COLS);
    text_join(code, ", ", NULL);
    append_input(source, code, place, RIGHT_VALUES);
    text_printf(code,
                source->chain->writes[place][OUTPUT_PRESENT] ? ", output_%zu_0, output_%zu_1);" : ", output_%zu_0, 0);",
                place, place);
}

static void append_elementwise(const Macros *source, size_t place) {
    const Step *step = &source->chain->steps[place]->step;
    const Wire *wires = source->chain->wires[place];
    Text *code = is_uniform(step) ? source->uniform : source->steps;
    text_printf(code, "Result_%zu value_%zu; const uchar present_%zu = do_step_%zu(&value_%zu, zero, p, ", place, place,
                place, place, place);
    for (StepInput operand = LEFT_VALUES; operand <= RIGHT_VALUES; operand++) {
        append_input(source, code, place, operand);
        text_join(code, ", ", NULL);
        append_presence(source, code, place, operand);
        text_join(code, ", ", NULL);
    }
    append_mask(source, code, place);
    text_join(code, ", (Rule){", NULL);
    for (StepInput scalar = FIRST_SCALAR; scalar <= SECOND_SCALAR; scalar++)
        text_printf(code, wires[scalar].source ? "parameter_%u, " : "%u, ", wires[scalar].number);
    text_printf(code, "%d, %d});", step->traits.keeps_admitted, step->traits.keeps_shut_out);
    append_stores(source, code, place);
}

static void append_outputs(const Macros *source, size_t place) {
    const bool *writes = source->chain->writes[place];
    const char *type = source->chain->steps[place]->step.kind == STEP_FOLD ? "Z" : "Result";
    if (writes[OUTPUT_VALUES]) text_printf(source->parameters, " X(OUT(%s_%zu), output_%zu_0)", type, place, place);
    if (writes[OUTPUT_PRESENT]) text_printf(source->parameters, " X(OUT(uchar), output_%zu_1)", place);
}

/* Its own prelude comes last, under the names that its kernel knows. */
static void append_product(const PreludeText *prelude, const Chain *chain) {
    size_t place = 0;
    while (chain->steps[place] != chain->product) place++;
    const ProgramText own = program_text(chain->product->step.program);
    const Wire filled_rows = chain->wires[place][FILLED_ROWS];
    text_join(prelude->user_code, own.user_code, NULL);
    text_join(prelude->settings, kernel_primitives_fused_plain_names, own.settings, NULL);
    text_printf(prelude->settings, "#define HAS_ENDING 1\n#define WRITES_VALUES %d\n",
                chain->writes[place][OUTPUT_VALUES]);
    text_printf(prelude->settings,
                filled_rows.source ? "#define FILLED_ROWS parameter_%u\n" : "#define FILLED_ROWS 0\n",
                filled_rows.number);
}

static void append_definitions(const PreludeText *prelude, const Step *step, size_t place) {
    const char *const kinds[] = {[STEP_MAP] = kernel_primitives_fused_map,
                                 [STEP_COMBINE] = kernel_primitives_fused_combine,
                                 [STEP_FOLD] = kernel_primitives_fused_fold,
                                 [STEP_GATHER] = "",
                                 [STEP_SCATTER] = kernel_primitives_fused_scatter};
    const ProgramText own = program_text(step->program);
    text_join(prelude->user_code, own.user_code, NULL);
    text_printf(prelude->settings, "#define STEP %zu\n", place);
    text_join(prelude->settings, own.settings, kinds[step->kind], kernel_primitives_fused_forget, NULL);
}

GrB_Info describe_chain(Scope *scope, const Chain *chain, Prelude *prelude) {
    static const char *const macros[] = {"FOR_PARAMETERS(X)", "DECLARATIONS", "LOADS",
                                         "UNIFORM_STEPS",     "STEPS",        "FOR_FOLDS(X)"};
    Macros source = {.chain = chain};
    Text **const texts[] = {&source.parameters, &source.declarations, &source.loads,
                            &source.uniform,    &source.steps,        &source.folds};
    PreludeText text = {0};
    TRY(text_new(scope, &text.user_code));
    TRY(text_new(scope, &text.settings));
    prelude_open(prelude, false);
    prelude->work_group =
        chain->product ? group_size_of(scope, chain->product->step.program) : scope->context->work_group;
    for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++) TRY(text_new(scope, texts[i]));
    text_join(text.settings, kernel_primitives_fused_names, NULL);
    for (size_t number = 0; number < chain->parameter_count; number++)
        text_printf(source.parameters, " X(%s, parameter_%zu)",
                    step_of(chain->parameters[number]) ? "ulong" : "IN(uchar)", number);
    size_t folds = 0;
    for (size_t place = 0; place < chain->length; place++) {
        const Step *step = &chain->steps[place]->step;
        prelude->wide |= program_text(step->program).wide;
        if (step->kind == STEP_PRODUCT) {
            text_printf(source.steps, "TAKE_ROW(%zu)", place);
            continue;
        }
        append_definitions(&text, step, place);
        append_outputs(&source, place);
        if (step->kind == STEP_FOLD)
            append_fold(&source, place, folds++);
        else if (step->kind == STEP_GATHER)
            append_gather(&source, place);
        else if (step->kind == STEP_SCATTER)
            append_scatter(&source, place);
        else
            append_elementwise(&source, place);
    }
    prelude_number(prelude, "FOLDS", folds);
    for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++) {
        TRY(text_check(*texts[i]));
        text_join(text.settings, "#define ", macros[i], " ", (*texts[i])->data, "\n", NULL);
    }
    if (chain->product) append_product(&text, chain);
    TRY(text_check(text.user_code));
    TRY(text_check(text.settings));
    prelude_verbatim(prelude, text.user_code->data, text.settings->data);
    return GrB_SUCCESS;
}
