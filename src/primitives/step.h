/* An element-wise kernel or a reduction, as a step that may be deferred and then fused with others (fusion.c). */
#pragma once

#include "primitives/entries.h"

typedef enum { STEP_MAP, STEP_COMBINE, STEP_FOLD, STEP_LITERAL, STEP_GATHER, STEP_SCATTER, STEP_PRODUCT } StepKind;

/* A map and a fold have the left operand's presence, and a fold has no right one. The scalars are read through
 * pointers, and the scratch belongs to the step's own launches. */
typedef enum {
    LEFT_VALUES,
    RIGHT_VALUES,
    MASK_VALUES,
    LEFT_PRESENT,
    RIGHT_PRESENT,
    MASK_PRESENT,
    FIRST_SCALAR,
    SECOND_SCALAR,
    STEP_SCRATCH,
    SCRATCH_PRESENT,
    STEP_INPUTS,

    /* A gather's. The dimensions are literals. */
    GATHERED_COLS = LEFT_VALUES,
    GATHERED_OFFSETS = LEFT_PRESENT,
    DENSE_NCOLS = RIGHT_VALUES,
    DENSE_NROWS = MASK_VALUES,
    DENSE_VALUES = FIRST_SCALAR,
    DENSE_PRESENT = SECOND_SCALAR,

    /* A scatter's, besides its right operand and its mask. The shape is a literal, with the rows in its high half. */
    SCATTERED_SHAPE = LEFT_VALUES,
    SCATTERED_OFFSETS = LEFT_PRESENT,
    SCATTERED_COLS = RIGHT_PRESENT,

    /* A product's. Its launch leaves out the positions that this does not flag. */
    FILLED_ROWS = FIRST_SCALAR,

    /* Those two write arrays that exist already, and their outputs take over that memory. */
    WRITTEN_VALUES = STEP_SCRATCH,
    WRITTEN_PRESENT = SCRATCH_PRESENT
} StepInput;

typedef enum { OUTPUT_VALUES, OUTPUT_PRESENT, STEP_OUTPUTS } StepOutput;

/* The most that a product's kernel can take on. */
typedef struct {
    uint8_t folds, args;
    bool wide;
} Capacity;

/* What a kernel takes at run time, and a fused one has built in. It has no padding, since it is hashed. */
typedef struct {
    bool iso[MASK_VALUES + 1], full[MASK_VALUES + 1]; /* by operand */
    bool keeps_admitted, keeps_shut_out, complement, mask_is_real;
    uint8_t mask_size; /* 0 to ignore its values */
    Capacity capacity; /* a product's */
} Traits;

static inline Traits traits_of_mask(const KernelMask *mask) {
    return (Traits){.iso[MASK_VALUES] = mask->entries.iso,
                    .complement = mask->complement,
                    .mask_is_real = mask->value_size && mask->true_bits != UINT64_MAX,
                    .mask_size = (uint8_t)mask->value_size};
}

typedef struct {
    StepKind kind;
    Program *program; /* whose prelude has the types and the operator */
    uint64_t count;   /* of positions */
    Buffer *inputs[STEP_INPUTS];
    size_t output_sizes[STEP_OUTPUTS]; /* of an item; 0 for no output */
    size_t largest_size;               /* among its types */
    bool is_eager;                     /* its caller waits for it, or it reads what no fused kernel can */
    bool answers_host;                 /* a fold's outputs are answers (runtime/status.h) */
    Traits traits;
} Step;

/* Among the arguments of a step's own launches, whose other buffers are its inputs, unless it is eager. */
#define OUTPUT_ARG(which) ((Arg){ARG_BUFFER, NULL, (which) + 1})

/* Runs a step or defers it. There are one or two launches, and the scope holds the outputs. */
GrB_Info step_run(Scope *scope, const Step *step, const Launch *launches, size_t count, Buffer *outputs[STEP_OUTPUTS]);

/* Makes the next kernel that computes a deferred output write it too. False if it is not deferred. */
bool insist_on(clgb_Context context, const Buffer *output);

/* Runs the gathers that wait to read a dense object's values, which may be NULL, so that it may be written in place. */
GrB_Info finish_gathers(Scope *scope, const Buffer *array);

/* A buffer of one value. A fused kernel takes a small one as an argument, and it is never uploaded. */
GrB_Info literal_new(Scope *scope, const void *value, size_t size, Buffer **buffer);
/* For another kernel that can do so: whether the buffer is such a value that has not been uploaded, and its bits. */
bool is_literal(clgb_Context context, const Buffer *buffer, uint64_t *bits);
