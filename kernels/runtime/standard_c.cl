/* The parts of standard C that users' definitions may rely on and OpenCL C lacks. src/algebra/user_text.c
 * sends calls of the standard functions to the clgb_ names. */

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
#define __null 0 /* what NULL expands to in C++ */
#define static_assert _Static_assert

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
#define INT32_C(n) n
#define UINT32_C(n) n##U
#define INT64_C(n) n##L
#define UINT64_C(n) n##UL
#define LLONG_MIN LONG_MIN
#define LLONG_MAX LONG_MAX
#define ULLONG_MAX ULONG_MAX

/* C converts the arguments of a math function, where OpenCL overloads it. */
#ifdef cl_khr_fp64
typedef double clgb_double;
#else
typedef float clgb_double;
#endif
#define clgb_unary(function, Real, x) function((Real)(x))
#define clgb_binary(function, Real, x, y) function((Real)(x), (Real)(y))

/* In C, these are signed. */
static inline int clgb_abs(int x) { return x < 0 ? -x : x; }
static inline long clgb_labs(long x) { return x < 0 ? -x : x; }
#define clgb_llabs clgb_labs

#define clgb_assert(condition) ((void)0)

static inline void *clgb_memcpy(void *to, const void *from, size_t length) {
    for (size_t k = 0; k < length; k++) ((uchar *)to)[k] = ((const uchar *)from)[k];
    return to;
}

static inline void *clgb_memset(void *to, int byte, size_t length) {
    for (size_t k = 0; k < length; k++) ((uchar *)to)[k] = (uchar)byte;
    return to;
}

static inline int clgb_memcmp(const void *left, const void *right, size_t length) {
    for (size_t k = 0; k < length; k++) {
        const int difference = ((const uchar *)left)[k] - ((const uchar *)right)[k];
        if (difference) return difference;
    }
    return 0;
}

/* Complex numbers are structs here, so text that does arithmetic on them whole does not compile. */
typedef struct {
    float re, im;
} GxB_FC32_t;
#ifdef cl_khr_fp64
typedef struct {
    double re, im;
} GxB_FC64_t;
#endif
#define creal(z) ((z).re)
#define cimag(z) ((z).im)
#define crealf(z) ((z).re)
#define cimagf(z) ((z).im)
#define GxB_CMPLX(re, im) ((GxB_FC64_t){(re), (im)})
#define GxB_CMPLXF(re, im) ((GxB_FC32_t){(re), (im)})
