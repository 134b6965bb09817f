/* What the kernels for one row of A * B take (src/ops/spgemm/gustavson.c). Without FILLS they count the row's entries
 * into `starts`; with it, those have been scanned, and they write the row. The prelude defines the type Start. */
#include "ops/spgemm/bin.h"
#if FILLS
#include "ops/product.cl"
#else
typedef uchar AValue, XValue, TValue;
#endif

#define MATRIX_PARAMETERS(Type, name)                                                                                  \
    IN(Index) name##_offsets, IN(Index) name##_cols, IN(Type) name##_values, Index name##_step
#define ROW_PARAMETERS                                                                                                 \
    Index count, IN(uint) list, uint first_listed, MATRIX_PARAMETERS(AValue, a), MATRIX_PARAMETERS(XValue, b),         \
        uint ncols, global Start *starts, OUT(Index) cols, global TValue *values, global Status *status

#define ROW(number) (list ? (Index)list[first_listed + (number)] : (number))
#define NO_COLUMN UINT_MAX
