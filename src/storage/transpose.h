#pragma once

#include "storage/store.h"

/* Replaces a matrix's store by that of its transpose, which is cached. */
GrB_Info store_transpose(Scope *scope, Store **store);
