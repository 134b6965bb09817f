/* A matrix that has a dense vector on its diagonal. It is mostly made to scale by, which takes only the vector, so its
 * own arrays are deferred. */
#pragma once

#include "storage/store.h"

/* The vector is counted, and has enough entries for CSR. */
GrB_Info deferred_diagonal(Scope *scope, Store *vector, Entries *matrix);
