/* Merging a delta. Its changes are few, so the entries are only copied, each shifted by the changes before it. */
#pragma once

#include "storage/delta.h"

/* Gives listed entries new arrays, which have the delta's changes. */
GrB_Info patch(Scope *scope, Entries *entries, Delta *delta);
