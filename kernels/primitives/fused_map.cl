/* A step of a fused kernel that does what map.cl does. */
INLINE bool THIS_STEP(Result *result, uint zero, Index p, Left left, bool has_left, Right right, bool has_right,
                      bool admitted, Rule rule) {
    Z z = {0};
    if (has_left) z = operate(left_to_x(left), right_to_y(right), (Site){0, p, 0, p, 0});
    *result = z_to_result(z);
    SEAL(Result, *result, zero);
    return true;
}
