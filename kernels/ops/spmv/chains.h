#ifndef CLGB_CHAINS_H
#define CLGB_CHAINS_H

/* The tables of a chained push are words: two sets, and a bitmap with its summary for both or for each. A set has a
 * count of the bits in each region of the bitmap, a flag, a count of arrivals, and then a head and a length for each
 * bucket. */
enum { REGIONS = 64, SET_HEADER = REGIONS + 4 };

/* One work-item folds a bucket's terms. Where one has more, COUNT_ALARM is added to the count, and the push gives up;
 * or, if nothing waits to start it again, looks through all the slots for them. */
enum { LONGEST_CHAIN = 128 };

/* How the terms of a key are folded. Only the first needs buckets. */
#define BY_CHAINS 0
#define BY_PICKING 1 /* into a sum for each key, which is 0 between pushes */
#define ALL_EQUAL 2  /* and so is the result: there is nothing to fold */

#endif
