/* A few tuples that are still on the host are put in order there. That is quicker than the launches of a sort, and a
 * small program then has none to compile. */
#pragma once

#include "storage/build.h"

/* `entries` comes with its shape, type and count, and gets its arrays. Tuples that are many, repeat a position or lie
 * outside the dimensions are not done. */
GrB_Info upload_in_order(Scope *scope, const HostTuples *tuples, Entries *entries, bool *is_done);
