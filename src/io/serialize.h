/* The serialised form of a matrix. Readers pass over any bytes that follow it. */
#pragma once

#include "storage/container.h"

/* `size` comes in as the room. */
GrB_Info serialize(Scope *scope, unsigned char *bytes, GrB_Index *size, Container *A);
/* A NULL type stands for the built-in one that is stored. */
GrB_Info deserialize(Scope *scope, Entries *matrix, GrB_Type type, const unsigned char *bytes, GrB_Index size);
/* Checks the bytes, and gives the type, which is NULL for a user's, and how many of them the matrix takes. */
GrB_Info describe_serialized(const unsigned char *bytes, GrB_Index size, GrB_Type *type, GrB_Index *length);
