#pragma once

#include "io/source.h"

/* Reads a Matrix Market file, from its banner on, into the scope's context. The type may be NULL. */
GrB_Info market_read(Scope *scope, Source *source, GrB_Type type, GrB_Matrix *A);
