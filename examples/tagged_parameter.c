/* One map2 whose parameter is a tagged union. The choice is made at run time, so only the first call compiles. */
#include "check.h"

/* clang-format off */
CLGB_DEFINE(action_text,
    typedef struct {
        enum { ADD, SCALE, CLAMP } tag;
        union {
            float factor;
            struct { float low, high; } range;
        } of;
    } Action;)

CLGB_DEFINE(act_text,
    int act(float *z, const float *x, const float *y, const Action *action) {
        const float sum = (x ? *x : 0) + (y ? *y : 0);
        switch (action->tag) {
        case ADD: *z = sum; return 1;
        case SCALE: *z = sum * action->of.factor; return 1;
        case CLAMP:
            *z = sum < action->of.range.low ? action->of.range.low : sum > action->of.range.high ? action->of.range.high : sum;
            return 1;
        }
        return -1;
    })
/* clang-format on */

enum { SIZE = 4 };

static uint64_t programs_built(void) {
    clgb_Counters counters;
    check(clgb_Context_describe(NULL, NULL, NULL, &counters));
    return counters.programs_compiled + counters.programs_loaded;
}

int main(void) {
    const Action actions[] = {{.tag = ADD}, {SCALE, {.factor = 0.5F}}, {CLAMP, {.range = {5, 30}}}};
    const char *const names[] = {"Add", "Scale of 0.5", "Clamp of 5, 30"};
    GrB_Type action_type;
    clgb_Map2Op op;
    GrB_Scalar action;
    GrB_Vector u;
    GrB_Vector v;
    GrB_Vector w;
    check(GrB_init(GrB_NONBLOCKING));
    check(GxB_Type_new(&action_type, sizeof(Action), "Action", action_text));
    check(clgb_Map2Op_new(&op, GrB_FP32, GrB_FP32, GrB_FP32, action_type, CLGB_WHERE_EITHER, "act", act_text));
    check(GrB_Scalar_new(&action, action_type));
    check(GrB_Vector_new(&u, GrB_FP32, SIZE));
    check(GrB_Vector_new(&v, GrB_FP32, SIZE));
    check(GrB_Vector_new(&w, GrB_FP32, SIZE));
    check(GrB_Vector_build(u, ((GrB_Index[]){0, 1, 2}), ((float[]){1, 2, 3}), 3, NULL));
    check(GrB_Vector_build(v, ((GrB_Index[]){1, 2, 3}), ((float[]){20, 30, 40}), 3, NULL));

    for (size_t choice = 0; choice < sizeof actions / sizeof actions[0]; choice++) {
        float values[SIZE];
        GrB_Index count = SIZE;
        const uint64_t before = programs_built();
        check(GrB_Scalar_setElement(action, &actions[choice]));
        check(clgb_Vector_map2(w, NULL, NULL, op, u, v, action, NULL));
        check(GrB_Vector_extractTuples(NULL, values, &count, w));
        printf("%s:", names[choice]);
        for (GrB_Index k = 0; k < count; k++) printf(" %g", values[k]);
        printf(" (%s)\n", programs_built() > before ? "built a program" : "compiled nothing");
    }
    GrB_free(&w);
    GrB_free(&v);
    GrB_free(&u);
    GrB_free(&action);
    clgb_Map2Op_free(&op);
    GrB_free(&action_type);
    check(GrB_finalize());
    return 0;
}
