/* The chain of steps that a product's kernel runs for each row that it finishes (src/primitives/product_step.h). The
 * kernel lists ENDING_PARAMETERS last, begins with OPEN_ENDING, and ends with FINISH_FOLDS. */
#ifdef HAS_ENDING
#include "primitives/chain.cl"

#define LOADED 1
#define AS_FIELD(Type, name) Type name;
#define AS_VALUE(Type, name) , name
#define AS_VARIABLE(Type, name) Type name = ending->name;
#define SUM_FIELD(n, number, values, present) Sum_##n sum_##n;
#define SUM_OF(n) own_ending.sum_##n
#define FOLD(n, value, present) do_step_##n(&ending->sum_##n, value, present);
#define TAKE_ROW(n)                                                                                                    \
    const Result value_##n = row_value;                                                                                \
    const uchar present_##n = has_entry;

typedef struct {
    uint zero;
    FOR_PARAMETERS(AS_FIELD)
    FOR_FOLDS(SUM_FIELD)
} Ending;

#define ENDING_PARAMETERS , CHAIN_PARAMETERS
#define OPEN_ENDING Ending own_ending = {zero FOR_PARAMETERS(AS_VALUE)}
#define ENDING (&own_ending)
#define ROWS_OF_ENDING FILLED_ROWS, positions

INLINE void end_row(Ending *ending, Index p, Result row_value, bool has_entry) {
    const uint zero = ending->zero, k = 0;
    FOR_PARAMETERS(AS_VARIABLE)
    DECLARATIONS
    SEAL(Result, row_value, zero);
    LOADS
    STEPS
}
#else
typedef void Ending;
#define WRITES_VALUES 1
#define ENDING_PARAMETERS
#define OPEN_ENDING
#define ENDING 0
#define ROWS_OF_ENDING 0, 0
#define FINISH_FOLDS

INLINE void end_row(Ending *ending, Index p, Result row_value, bool has_entry) {}
#endif
