/* The products A * x that visit every entry of A. */
#pragma once

#include "ops/spmv/bundle.h"
#include "ops/spmv/diagonals.h"
#include "ops/spmv/holes.h"
#include "ops/spmv/replay.h"
#include "ops/spmv/sell.h"

typedef struct {
    Semiring semiring;
    Entries a, x;
    const SpmvPlan *plan;
    LeftOut *left_out; /* or NULL */
    Replay *replay;    /* the same */
    Scope *holder;     /* of the result */
    bool may_wait;     /* for a chain */

    /* How the sums reach the output (kernels/ops/spmv/output.cl) */
    Entries mask_entries;
    Mask mask;
    bool complete; /* x is full and there is no mask, so every filled row has a sum */
    bool by_rank;  /* the result has a position for each filled row, and not for each row */
    bool merges;   /* the kernel merges the sums with `old`, by `rule` */
    Rule rule;
    Entries old, result;
    uint64_t old_literal; /* the bits of its one value, if `old` has no array of them */
} Pull;

/* Brings the operands, which have entries, into the form that the kernels take, and makes room for the result. The
 * general product can fill that too, whatever the method. */
GrB_Info pull_open(Scope *scope, const Target *target, Semiring semiring, Store *matrix, Store *x, clgb_Method method,
                   Pull *pull);
/* Hands the result on to the target. */
GrB_Info pull_close(Scope *scope, const Target *target, Pull *pull);

/* Opens a prelude with what output.cl needs, and A_IS_ISO and X_IS_ISO. */
void pull_prelude(const Pull *pull, Prelude *prelude);
/* For a kernel's OUTPUT_PARAMETERS. */
void append_output_args(ArgList *args, const Pull *pull);
/* For a launch that writes the whole result, which may then be deferred. The flag is ProductEnd's. */
GrB_Info launch_product(Scope *scope, Pull *pull, Program *program, const char *kernel, uint64_t items,
                        const ArgList *args, bool has_fixed_writers);
/* The work-items that a launch should have at least, if it calls write_empty_rows. */
uint64_t items_for_empty_rows(clgb_Context context, const Pull *pull);

/* Each fills the result. The first takes any operators on the device, and the others a complete product whose
 * operators need no positions and cannot fail. */
GrB_Info spmv_segmented(Scope *scope, Pull *pull, const Bundle *bundle); /* which may be NULL */
GrB_Info spmv_diagonals(Scope *scope, Pull *pull, const Form *form);
GrB_Info spmv_sell(Scope *scope, Pull *pull, const Form *form);
GrB_Info spmv_scoo(Scope *scope, const Pull *pull, const Form *form);

/* The partial sums that the jobs of a sliced COO form leave. */
typedef struct {
    const SpmvPlan *plan;
    uint64_t pieces, block_pieces;
    Buffer *block_jobs, *sums;
} Layers;

/* Fills the result from them, by the general kernel. */
GrB_Info fold_layers(Scope *scope, const Pull *pull, const Layers *layers);

/* For any operands that have entries, and any operators. */
GrB_Info pull_on_host(Scope *scope, Semiring semiring, Entries a, Entries x, const StoredMask *mask, Entries *t);
