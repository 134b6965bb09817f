#ifndef seen_clgb_complex32
#define seen_clgb_complex32
#define clgb_C GxB_FC32_t
#define clgb_R float
#define clgb_F(name) clgb_##name##_GxB_FC32_t
#include "algebra/complex.cl"
#endif
