#ifndef CLGB_CHAINS_H
#define CLGB_CHAINS_H

/* The tables of a chained push are words: one or two sets, a bitmap, and its summary. A set has a count of the bits in
 * each region of the bitmap, a flag, and then a head and a length for each bucket. */
enum { REGIONS = 64, SET_HEADER = REGIONS + 4 };

/* A push gives up where a bucket has more terms, since one work-item folds them. It then counts TOO_LONG or more. */
enum { LONGEST_CHAIN = 128, TOO_LONG = 1 << 30 };

#endif
