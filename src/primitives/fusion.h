/* What step.c, fusion.c and fused_source.c share. All of it needs the recipes' lock. */
#pragma once

#include "primitives/step.h"

#include <sys/queue.h>

enum { MOST_LAUNCHES = 2, MOST_FUSED_ARGS = 56, KNOWN_CHAINS = 512 };

typedef struct Deferred {
    Recipe recipe;
    Step step;
    const char *call;
    uint64_t literal;
    unsigned weight;      /* at least the arguments of a kernel for it and the steps that would join it */
    bool must_be_written; /* a kernel has computed it without that, or it is known to be wanted */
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

/* A context's. */
typedef struct {
    Shared shared;
    TAILQ_HEAD(, Deferred) waiting; /* oldest first; not the literals */
    size_t waiting_count;
    KnownChain chains[KNOWN_CHAINS];
    Buffer *arrivals; /* a counter that is 0 between kernels */
    uint64_t losses;  /* when that was made */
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
    Wire wires[MOST_FUSED_ARGS][STEP_SCRATCH];
    bool writes[MOST_FUSED_ARGS][STEP_OUTPUTS];
    const Buffer *parameters[MOST_FUSED_ARGS];
} Chain;

static inline bool is_uniform(const Step *step) { return step->count == 1 && step->kind != STEP_FOLD; }

/* The step that a buffer waits for; NULL if it is made, or has another kind of recipe. */
Deferred *step_of(const Buffer *buffer);
/* Whether an input can be computed in the kernel of the step that reads it. */
bool can_join(const Step *reader, StepInput input);

GrB_Info step_output_new(Scope *scope, const Step *step, StepOutput which, Buffer **output);

/* Recipe.advance, for a step. */
GrB_Info advance_step(Scope *scope, Recipe *recipe);
/* Runs a step whose inputs are made, or are literals, by its own kernels. */
GrB_Info run_alone(Scope *scope, Deferred *deferred);

/* The prelude of kernels/primitives/fused.cl. */
GrB_Info describe_chain(Scope *scope, const Chain *chain, Prelude *prelude);
