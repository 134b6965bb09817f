/* Products listed one by one, for the methods that do not fold them as they are made. */
#pragma once

#include "primitives/map.h"
#include "storage/merge.h"

/* The entries of a COO matrix at `count` positions, as an operand. It has rows and columns if `op` needs them. */
GrB_Info gather_operand(Scope *scope, const Operator *op, const Entries *matrix, const Buffer *positions,
                        uint64_t count, MapOperand *operand);

/* The multiplications of a matrix and a vector: term p goes to terms->cols[p], by way of `inner[p]`. Only a positional
 * operator needs `inner`. */
GrB_Info map_vector_terms(Scope *scope, Semiring semiring, MapOperand from_a, MapOperand from_x, const Entries *terms,
                          const Buffer *inner, Mapping *mapping);

/* `terms` lists positions in any order, with repeats, in the mapping's width. Gives them the mapping's values, and
 * drops those that the mask shuts out or the mapping has absent, without evaluating them. */
GrB_Info evaluate_terms(Scope *scope, Mapping mapping, const StoredMask *mask, Entries *terms);
