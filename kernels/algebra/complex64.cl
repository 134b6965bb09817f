#ifndef seen_clgb_complex64
#define seen_clgb_complex64
#define clgb_C GxB_FC64_t
#define clgb_R double
#define clgb_F(name) clgb_##name##_GxB_FC64_t
#include "algebra/complex.cl"
#endif
