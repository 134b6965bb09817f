/* A sparse matrix that was given by columns is kept so, until a call wants its rows. Its store is empty meanwhile. */
#pragma once

#include "storage/container.h"

/* For a matrix that has just been emptied. `columns` is its transpose. */
void hold_columns(Container *matrix, Store *columns);

/* Its transpose, if that is how it is held and no change is pending; otherwise NULL. */
GrB_Info container_columns(Scope *scope, Container *matrix, Store **columns);

/* Gives it its rows, and keeps the columns as their transpose. Pending changes stay so. The caller holds the lock. */
GrB_Info settle_columns(Scope *scope, Container *matrix);
