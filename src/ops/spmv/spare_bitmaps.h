/* The bitmaps of a delta's latest products with a full vector. Each is the store's own but for rows that the delta
 * touches, all of which a repair writes again. So one that its vector has let go of spares a copy. */
#pragma once

#include "storage/delta.h"

/* Turns the bitmap of the store's product into one that the repair may write. */
GrB_Info spare_bitmap(Scope *scope, Delta *delta, uint64_t rows, Buffer **bitmap);
