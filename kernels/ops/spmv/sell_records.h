/* The records that the host and the kernels of the SELL form share. */
#ifndef CLGB_SELL_RECORDS_H
#define CLGB_SELL_RECORDS_H

/* The kinds of tile that a matrix has. */
enum { FOUND_NEAR = 1, FOUND_FAR = 2 };

/* A row of several pieces. */
typedef struct {
    unsigned first, count, target;
} Split;

#endif
