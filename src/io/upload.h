#pragma once

#include "storage/container.h"

/* A full vector of the host's values, in the current context. */
GrB_Info upload_vector(Scope *scope, Container **v, GrB_Type type, GrB_Index size, const void *values);
