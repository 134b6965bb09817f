/* What is known of an operator. For a user's, each answer is the one that is always safe. */
#include "algebra/operator.h"

#include <math.h>
#include <string.h>

static bool has_trait(const Operator *op, Trait trait) {
    const Formula *formula = op->formula;
    return formula && (formula->traits | (op->ztype->class == CLASS_BOOL ? formula->bool_traits : 0)) & trait;
}

static bool is_exact(GrB_Type type) { return type->class == CLASS_BOOL || is_integer(type); }

bool reads_operand(const Operator *op, bool second) { return !has_trait(op, second ? IGNORES_Y : IGNORES_X); }

bool is_idempotent(const Operator *op) { return has_trait(op, IDEMPOTENT); }

bool is_associative(const Operator *op) {
    return op->regroups || is_idempotent(op) || (is_exact(op->ztype) && has_trait(op, ASSOCIATES));
}

/* A compiler may fuse either product of a complex multiplication with the sum. */
bool is_commutative(const Operator *op) {
    return has_trait(op, COMMUTES) && (op->formula != &formula_TIMES || op->ztype->class < CLASS_COMPLEX);
}

Preference preference_of(const Operator *op) {
    return has_trait(op, PICKS_LOWER) ? PREFERS_LOWER : has_trait(op, PICKS_HIGHER) ? PREFERS_HIGHER : NO_PREFERENCE;
}

bool folds_in_any_order(const Operator *op) {
    return is_associative(op) && (is_commutative(op) || (is_exact(op->ztype) && preference_of(op) != NO_PREFERENCE));
}

bool only_rounds_by_order(const Operator *op) { return has_trait(op, ASSOCIATES) && op->ztype->class != CLASS_USER; }

bool picks_by_order(const Operator *op) { return has_trait(op, PICKS_BY_ORDER); }

bool keeps_first(const Operator *add, const Operator *multiply) {
    return has_trait(add, PICKS_FIRST) || (has_trait(add, PICKS_LOWER) && has_trait(multiply, RISES_WITH_INNER));
}

bool has_identity(Semiring semiring) {
    return semiring.identity && semiring.add->ztype->size <= sizeof(Identity) &&
           !has_trait(semiring.add, PICKS_BY_ORDER | PICKS_FIRST);
}

Identity exact_identity(Semiring semiring) {
    const Operator *add = semiring.add;
    const GrB_Type type = add->ztype;
    const bool is_inexact = type->class == CLASS_FLOAT || type->class == CLASS_COMPLEX;
    const double part = add->formula == &formula_PLUS ? -0.0 : NAN;
    const double doubles[] = {part, part};
    const float floats[] = {(float)part, (float)part};
    const void *value = semiring.identity;
    if (is_inexact && (add->formula == &formula_PLUS || preference_of(add) != NO_PREFERENCE))
        value = is_double(type) ? (const void *)doubles : floats;
    Identity identity = {0};
    memcpy(&identity, value, type->size);
    return identity;
}

Operator first_of(GrB_Type type) {
    return (Operator){.kind = OPERATOR_BINARY, type, type, &type_IGNORED, .formula = &formula_FIRST};
}

GrB_Info fit_operands(Scope *scope, const Operator **op, GrB_Type x, GrB_Type y) {
    const bool frees_x = x && !can_cast((*op)->xtype, x) && !reads_operand(*op, false);
    const bool frees_y = y && !can_cast((*op)->ytype, y) && !reads_operand(*op, true);
    if (!(frees_x || frees_y) || *op == OPERATOR(GxB_IGNORE_DUP)) return GrB_SUCCESS;
    Operator *fitted = scope_array(scope, 1, sizeof *fitted);
    if (!fitted) return GrB_OUT_OF_MEMORY;
    *fitted = **op;
    if (frees_x) fitted->xtype = &type_IGNORED;
    if (frees_y) fitted->ytype = &type_IGNORED;
    *op = fitted;
    return GrB_SUCCESS;
}
