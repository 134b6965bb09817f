#ifndef CLGB_CHAINS_H
#define CLGB_CHAINS_H

/* The tables of a chained push are words: a flag, a head and a length for each bucket, a bitmap, and its summary. */
enum { TABLES_HEADER = 2 };

/* A push gives up where a bucket has more terms, since one work-item folds them. Its count is then at least TOO_LONG.
 */
enum { LONGEST_CHAIN = 128, TOO_LONG = 1 << 30 };

#endif
