/* Calls of SuiteSparse's own operations. */
#pragma once

#include "arguments.h"

void subassign(World *w);
void subassign_line(World *w);
void sort(World *w);
void split_and_concat(World *w);
void reshape(World *w);
void diagonal(World *w);
void old_select(World *w);
void unpack_and_pack(World *w);
void iterate(World *w);
