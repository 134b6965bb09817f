/* One entry at a time. None of these waits for the device, except to fill the mirror. A NULL type is GrB_UDT. */
#pragma once

#include "storage/container.h"

GrB_Info element_set(Scope *scope, Container *container, GrB_Type type, const void *value, GrB_Index row,
                     GrB_Index col);
GrB_Info element_remove(Scope *scope, Container *container, GrB_Index row, GrB_Index col);
GrB_Info element_get(Scope *scope, Container *container, GrB_Type type, void *value, GrB_Index row, GrB_Index col);
/* GrB_SUCCESS or GrB_NO_VALUE. */
GrB_Info element_exists(Scope *scope, Container *container, GrB_Index row, GrB_Index col);

/* An empty scalar stands for no entry, in both directions. */
GrB_Info element_set_scalar(Scope *scope, Container *container, GrB_Scalar scalar, GrB_Index row, GrB_Index col);
GrB_Info element_get_scalar(Scope *scope, Container *container, GrB_Scalar scalar, GrB_Index row, GrB_Index col);
