/* A faster form of the column indices, made for a matrix that is multiplied again and again. The entries keep their
 * order, so results keep their bits. */
#pragma once

#include "storage/store.h"

typedef enum {
    COLUMNS_PLAIN,    /* the matrix's own */
    COLUMNS_WINDOWED, /* 16 bits each: an offset into one of its tile's four windows. Meshes and bands allow it */
    COLUMNS_RANKED,   /* renumbered by falling use, so that the popular part of x stays in cache */
} ColumnForm;

typedef struct {
    Shared shared;
    ColumnForm form;
    Buffer *cols;
    Buffer *windows; /* windowed: four first columns for each tile */
    Buffer *order;   /* ranked: the original number of each column in use */
    uint64_t used;   /* ranked: how many those are */
} Packing;

/* Counts one more product, and gives the packing if the matrix has earned one that helps; otherwise NULL. */
const Packing *spmv_packing(Scope *scope, Store *matrix);
