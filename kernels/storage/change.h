#ifndef CLGB_CHANGE_H
#define CLGB_CHANGE_H

#include "runtime/constants.h"

/* A change is 64-bit words: its row, its column, and a value padded to whole words. */
#define REMOVAL ((Total)1 << 63) /* a bit of the row */

#endif
