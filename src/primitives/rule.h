/* What the merge engine does at one position, given the two operands' entries there and the mask.
 * kernels/primitives/rule.cl is the device's side. */
#pragma once

#include "algebra/prelude.h"
#include "primitives/entries.h"
#include "primitives/failures.h"

typedef enum {
    RULE_ADD,   /* op where both have an entry; a lone entry passes through */
    RULE_MULT,  /* op where both have an entry */
    RULE_UNION, /* op where either has one, with the scalars standing in */
    RULE_MAP2,  /* the user's function decides, with the first scalar as its parameter */
    RULE_WRITE, /* left<mask> = op(left, right), where op may be NULL */
} RuleKind;

typedef struct {
    RuleKind kind;
    GrB_Type result_type;
    const Operator *op;
    Buffer *scalars[2];
    /* For RULE_WRITE: whether a left entry stays where the mask admits but right has none, and where it shuts out. */
    bool keeps_admitted, keeps_shut_out;
    bool counts_late; /* the caller takes a result with a late count (late_count.h) */
} Rule;

static inline bool is_positional(const Rule *rule) { return rule->op && rule->op->positional; }

/* The positions that can be in the result. */
clgb_Reach rule_reach(const Rule *rule);

/* Adds what rule.cl needs to a prelude, or opens one with it. */
void describe_rule(Prelude *prelude, const Rule *rule, GrB_Type left, GrB_Type right, const Mask *mask);
void rule_prelude(const Rule *rule, const Entries *left, const Entries *right, const Mask *mask, Prelude *prelude);

/* An operator on the host meets the device here. The kernel that computes values runs twice: first it leaves the
 * aligned operands, and once the host has answered it picks up the results. */
typedef struct {
    Buffer *buffer; /* NULL if the operator runs on the device */
    uint64_t capacity;
} Exchange;

GrB_Info exchange_open(Scope *scope, const Rule *rule, uint64_t positions, Exchange *exchange);
/* Calls the operator on what the kernel left. */
GrB_Info answer_on_host(Scope *scope, const Operator *op, const Exchange *exchange);
/* Launches the kernel; for a host operator, calls that on what the kernel left, and launches it again. */
GrB_Info launch_rule(Scope *scope, const Rule *rule, const Exchange *exchange, Program *program, const char *kernel,
                     uint64_t groups, const Arg *args, size_t count);

/* For a kernel's RULE_PARAMETERS. */
#define RULE_ARGS(rule, exchange, status)                                                                              \
    BUF((rule)->scalars[0]), BUF((rule)->scalars[1]), U32((rule)->keeps_admitted), U32((rule)->keeps_shut_out),        \
        BUF((exchange).buffer), U64((exchange).capacity), BUF(status)
