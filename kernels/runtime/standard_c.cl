/* The parts of standard C that users' definitions may rely on and OpenCL C lacks. */

typedef char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t;
typedef uchar uint8_t;
typedef ushort uint16_t;
typedef uint uint32_t;
typedef ulong uint64_t;
typedef ulong GrB_Index;

#ifndef NULL
#define NULL 0
#endif

#define INT8_MIN SCHAR_MIN
#define INT8_MAX SCHAR_MAX
#define INT16_MIN SHRT_MIN
#define INT16_MAX SHRT_MAX
#define INT32_MIN INT_MIN
#define INT32_MAX INT_MAX
#define INT64_MIN LONG_MIN
#define INT64_MAX LONG_MAX
#define UINT8_MAX UCHAR_MAX
#define UINT16_MAX USHRT_MAX
#define UINT32_MAX UINT_MAX
#define UINT64_MAX ULONG_MAX
#define INT64_C(n) n##L
#define UINT64_C(n) n##UL

/* In C, abs of a signed integer is signed. */
#undef abs
#define abs(x) standard_abs(x)
#define labs(x) standard_labs(x)
#define llabs(x) standard_labs(x)
static inline int standard_abs(int x) { return x < 0 ? -x : x; }
static inline long standard_labs(long x) { return x < 0 ? -x : x; }

#define fabsf(x) fabs((float)(x))
#define sqrtf(x) sqrt((float)(x))
#define expf(x) exp((float)(x))
#define logf(x) log((float)(x))
#define log2f(x) log2((float)(x))
#define sinf(x) sin((float)(x))
#define cosf(x) cos((float)(x))
#define tanhf(x) tanh((float)(x))
#define floorf(x) floor((float)(x))
#define ceilf(x) ceil((float)(x))
#define roundf(x) round((float)(x))
#define truncf(x) trunc((float)(x))
#define fminf(x, y) fmin((float)(x), (float)(y))
#define fmaxf(x, y) fmax((float)(x), (float)(y))
#define fmodf(x, y) fmod((float)(x), (float)(y))
#define powf(x, y) pow((float)(x), (float)(y))
