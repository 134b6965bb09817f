/* clGraphBLAS in place of SuiteSparse:GraphBLAS. With this folder on the include path, a program takes the branches
 * that it has for that library. The version is that of the interface. */
#ifndef GRAPHBLAS_H
#define GRAPHBLAS_H

#ifndef __cplusplus
#include <complex.h>
#undef I /* programs name their indices so */
#endif
#include <ctype.h>

#include "../GraphBLAS.h"

#define GxB_SUITESPARSE_GRAPHBLAS
#define GxB_HAVE_COMPLEX_C99
#define GxB_STDC_VERSION __STDC_VERSION__

/* Build systems read these three from the text. */
#define GxB_IMPLEMENTATION_MAJOR 9
#define GxB_IMPLEMENTATION_MINOR 4
#define GxB_IMPLEMENTATION_SUB 5
#define GxB_IMPLEMENTATION GxB_VERSION(GxB_IMPLEMENTATION_MAJOR, GxB_IMPLEMENTATION_MINOR, GxB_IMPLEMENTATION_SUB)
#define GxB_IMPLEMENTATION_NAME "SuiteSparse:GraphBLAS" /* which LAGraph's files must have */
#define GxB_IMPLEMENTATION_DATE "Feb 20, 2025"
#define GxB_IMPLEMENTATION_ABOUT "clGraphBLAS: the GraphBLAS C API on OpenCL, with SuiteSparse's extensions.\n"
#define GxB_IMPLEMENTATION_LICENSE "Apache License, Version 2.0\n"

#define GxB_SPEC_MAJOR GRB_VERSION
#define GxB_SPEC_MINOR GRB_SUBVERSION
#define GxB_SPEC_SUB 0
#define GxB_SPEC_VERSION GxB_VERSION(GxB_SPEC_MAJOR, GxB_SPEC_MINOR, GxB_SPEC_SUB)
#define GxB_SPEC_DATE "Dec 22, 2023"
#define GxB_SPEC_ABOUT "The GraphBLAS C API Specification, version 2.1.0\n"

#endif
