/* The part of rule.cl that depends on the prelude. A fused kernel has it once for each rule. */
typedef struct {
    Left left;
    Right right;
    bool has_left, has_right, admitted;
    Index i, j; /* as operators see them: a vector is a column */
} Operands;

/* Whether the result has an entry here, as far as presence and the mask can tell. */
INLINE bool is_candidate(Rule rule, bool has_left, bool has_right, bool admitted) {
    if (RULE == RULE_WRITE)
        return admitted ? has_right || (has_left && rule.keeps_admitted) : has_left && rule.keeps_shut_out;
    return admitted && (REACH == WHERE_BOTH ? has_left && has_right : REACH == EVERYWHERE || has_left || has_right);
}

#if HAS_OPERATOR
INLINE Result apply_operator(Rule rule, Operands in, X x, Y y, Index position) {
#if HOST_OPERATOR
    global ulong2 *places = (global ulong2 *)(rule.exchange + rule.capacity);
    if (POSITIONAL) places[position] = (ulong2)(in.i, in.j);
    global X *xs = (global X *)(places + (POSITIONAL ? rule.capacity : 0));
    global Y *ys = (global Y *)(xs + rule.capacity);
    rule.exchange[position] = 1;
    xs[position] = x;
    ys[position] = y;
    const Z z = ((global Z *)(ys + rule.capacity))[position];
#else
    const Z z = operate(x, y, (Site){rule.status, in.i, in.j, in.i, in.j});
#endif
    return z_to_result(z);
}
#endif

/* A scalar that the operator ignores has no buffer. */
#define SCALAR(Type, address) ((address) ? *(global const Type *)(address) : (Type){0})

/* Computes a candidate's value, which is the result's number `position`. Returns as a map2 function does. */
INLINE int evaluate(Rule rule, Operands in, Index position, Result *result) {
#if RULE == RULE_MAP2
    Z z;
    const int code =
        operate(&z, left_to_x(in.left), in.has_left, right_to_y(in.right), in.has_right, rule.first_scalar);
    if (code > 0) *result = z_to_result(z);
    return code;
#elif RULE == RULE_UNION
    *result = apply_operator(rule, in, in.has_left ? left_to_x(in.left) : SCALAR(X, rule.first_scalar),
                             in.has_right ? right_to_y(in.right) : SCALAR(Y, rule.second_scalar), position);
#elif RULE == RULE_MULT
    *result = apply_operator(rule, in, left_to_x(in.left), right_to_y(in.right), position);
#elif RULE == RULE_ADD
    const Z lone = in.has_left ? left_to_z(in.left) : right_to_z(in.right);
    *result = in.has_left && in.has_right ? apply_operator(rule, in, left_to_x(in.left), right_to_y(in.right), position)
                                          : z_to_result(lone);
#else
    const bool written = in.admitted && in.has_right;
    *result = written ? right_to_result(in.right) : in.left;
#if HAS_OPERATOR
    if (written && in.has_left) *result = apply_operator(rule, in, left_to_x(in.left), right_to_y(in.right), position);
#endif
#endif
    return 1;
}
