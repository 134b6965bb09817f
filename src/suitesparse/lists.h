/* Vectors that stand for lists of indices or of values, as a descriptor's field says. */
#pragma once

#include "primitives/index_list.h"
#include "storage/container.h"

/* A NULL vector is GrB_ALL. After a failure, container_use reports the scope's refusal. */
Indices indices_in(Scope *scope, Container *vector, GrB_Descriptor desc, GrB_Desc_Field field);

/* For a public function's arguments, once it has opened its scope. */
#define ROWS_IN(vector) indices_in(&scope, CONTAINER(vector), desc, GxB_ROWINDEX_LIST)
#define COLS_IN(vector) indices_in(&scope, CONTAINER(vector), desc, GxB_COLINDEX_LIST)
