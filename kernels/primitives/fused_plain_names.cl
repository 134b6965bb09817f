/* Comes after the steps of a fused kernel, and gives back the names of fused_names.cl that a product has too. */
#undef Left
#undef Right
#undef Result
#undef Value
#undef X
#undef Y
#undef Z
#undef Operands
#undef Sum
#undef Seats
#undef operate
#undef is_candidate
#undef apply_operator
#undef evaluate
#undef join
