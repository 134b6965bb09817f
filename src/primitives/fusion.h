/* What step.c, fusion.c and fused_source.c share. All of it needs the recipes' lock. */
#pragma once

#include "primitives/step.h"
#include "runtime/loss.h"

#include <sys/queue.h>

enum { MOST_LAUNCHES = 2, MOST_FUSED_ARGS = 56, KNOWN_CHAINS = 512, KNOWN_PRODUCTS = 16 };
enum { LARGEST_FUSED_VALUE = 16 }; /* a larger one would not fit in registers */

typedef struct Deferred {
    Recipe recipe;
    Step step;
    const char *call;
    uint64_t literal;
    unsigned weight;      /* at least the arguments of a kernel for it and the steps that would join it */
    bool must_be_written; /* a kernel has computed it without that, or it is known to be wanted */
    bool is_listed;       /* among the waiting */
    TAILQ_ENTRY(Deferred) link;
    size_t launch_count;
    Launch launches[MOST_LAUNCHES];
    Arg args[];
} Deferred;

/* How often a chain has been seen, and its program once that was often enough. */
typedef struct {
    uint64_t signature;
    unsigned sightings;
    Program *program;
} KnownChain;

/* How often in a row a kind of product has gone straight into a chain. */
typedef struct {
    uint64_t key;
    unsigned chains_fed;
} KnownProduct;

/* The latest product, until it has fed a chain. Nothing in it is held. */
typedef struct {
    KnownProduct *known;
    const Buffer *values;
    Ticket ticket; /* the latest, just after its call */
    Capacity capacity;
} LastProduct;

/* A context's. */
typedef struct {
    Shared shared;
    TAILQ_HEAD(, Deferred) waiting; /* oldest first; not the literals */
    size_t waiting_count;
    KnownChain chains[KNOWN_CHAINS];
    KnownProduct products[KNOWN_PRODUCTS];
    LastProduct last_product;
    Deferred *waiting_product; /* there is at most one */
    Buffer *arrivals;          /* a counter that is 0 between kernels */
    uint64_t losses;           /* that it has heeded */
} Fusion;

/* Where a step of a chain finds an input. */
typedef struct {
    uint8_t source; /* a Source */
    uint8_t number; /* of the parameter, or of the step */
    uint8_t output; /* of that step */
} Wire;
typedef enum { NO_SOURCE, FROM_ARRAY, FROM_LITERAL, FROM_STEP } Source;

/* Steps in an order in which they can run. Each has the chain's count, or is uniform: it has one position. */
typedef struct {
    uint64_t count;
    size_t length, parameter_count;
    Deferred *steps[MOST_FUSED_ARGS];
    Deferred *product; /* the one among them whose kernel is to do them all; or NULL */
    Wire wires[MOST_FUSED_ARGS][STEP_SCRATCH];
    bool writes[MOST_FUSED_ARGS][STEP_OUTPUTS];
    const Buffer *parameters[MOST_FUSED_ARGS];
} Chain;

static inline bool is_uniform(const Step *step) { return step->count == 1 && step->kind != STEP_FOLD; }

/* One that is still to be made; or NULL. */
static inline const Buffer *wanted_output(const Deferred *deferred) {
    Buffer *const *outputs = deferred->recipe.outputs;
    return outputs[OUTPUT_VALUES] ? outputs[OUTPUT_VALUES] : outputs[OUTPUT_PRESENT];
}

/* Makes the context's, if need be. After a loss it forgets the waiting steps, so that no other call takes along one
 * that rests on lost work, and fails for it. */
GrB_Info open_fusion(clgb_Context context);
/* The scope holds the outputs. */
GrB_Info defer_step(Scope *scope, const Step *step, const Launch *launches, size_t count,
                    Buffer *outputs[STEP_OUTPUTS]);
/* Gets a deferred buffer nearer to being made. */
GrB_Info advance_buffer(const Scope *scope, const Buffer *buffer);

/* The step that a buffer waits for; NULL if it is made, or has another kind of recipe. */
Deferred *step_of(const Buffer *buffer);
/* Whether an input can be computed in the kernel of the step that reads it. */
bool can_join(const Step *reader, StepInput input);

GrB_Info step_output_new(Scope *scope, const Step *step, StepOutput which, Buffer **output);

/* Recipe.advance, for a step. */
GrB_Info advance_step(Scope *scope, Recipe *recipe);
/* Runs a step whose inputs are made, or are literals, by its own kernels. */
GrB_Info run_alone(Scope *scope, Deferred *deferred);

/* Counts the chain towards deferring the product that it reads, if any. False if that product's kernel cannot do it. */
bool follow_product(clgb_Context context, const Chain *chain);

/* The prelude of kernels/primitives/fused.cl, or of the kernel of the chain's product. */
GrB_Info describe_chain(Scope *scope, const Chain *chain, Prelude *prelude);
