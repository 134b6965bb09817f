#pragma once

#include "runtime/error.h"

enum { METHODS = CLGB_ROW_LENGTHS + 1 };

/* Tells clgb_last_method and the trace which method the call takes. */
void method_chosen(clgb_Method method);
