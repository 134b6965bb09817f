/* What a look at a user's indices can find: in tuples, and in CSR arrays. */
#ifndef CLGB_FINDINGS_H
#define CLGB_FINDINGS_H

enum { OUT_OF_BOUNDS = 1, UNSORTED = 2, COLS_UNSORTED = 4, NEIGHBOURS_REPEAT = 8 };
enum { BAD_OFFSETS = 1, BAD_COLUMN = 2, BAD_ORDER = 4 };

#endif
