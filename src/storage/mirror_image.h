/* Where a matrix's pattern is symmetric, its transpose shares its indices, and each entry only has to fetch the value
 * of its mirror image. Both functions take a matrix in CSR that has entries, and wait for the device. */
#pragma once

#include "primitives/entries.h"

/* What a sample of the entries suggests. */
typedef struct {
    bool symmetric;               /* the pattern */
    bool ordered;                 /* the columns never fall, from the first entry to the last */
    double near_reads, far_reads; /* of cache sectors, to find a mirror image; the far ones come from memory */
} MirrorSurvey;

GrB_Info survey_mirror_images(Scope *scope, const Entries *a, MirrorSurvey *survey);

/* Transposes a square matrix if its pattern is symmetric, and otherwise leaves it. */
GrB_Info transpose_by_mirror(Scope *scope, Entries *a, bool *symmetric);
