/* The banner and the size line of a Matrix Market file. */
#pragma once

#include "io/source.h"

typedef enum { FIELD_REAL, FIELD_INTEGER, FIELD_PATTERN, FIELD_COMPLEX } MarketField;
typedef enum { SYMMETRY_GENERAL, SYMMETRY_SYMMETRIC, SYMMETRY_SKEW, SYMMETRY_HERMITIAN } MarketSymmetry;

typedef struct {
    bool is_array;
    MarketField field;
    MarketSymmetry symmetry;
    GrB_Index nrows, ncols;
    uint64_t count; /* the lines of data that must follow */
    uint64_t size_line;
    GrB_Type type; /* for the reader to set: that of the matrix that it makes */
} MarketHeader;

/* Whether a line begins as a banner does. */
bool is_market_banner(const char *line);
/* Leaves the source just past the size line. */
GrB_Info market_read_header(Source *source, MarketHeader *header);
