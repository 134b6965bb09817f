/* What the products know of a matrix's rows. It serves CSR and COO alike, and is cached with the pattern. */
#pragma once

#include "ops/spmv/survey.h"
#include "storage/store.h"

typedef struct {
    Shared shared;
    uint64_t filled_rows;    /* those that have entries; a row's rank is its number among them */
    Buffer *row_ends;        /* kernels/ops/spmv/row_ends.cl */
    Buffer *row_ids;         /* the filled rows; NULL if that is all of them */
    Buffer *has_row;         /* a byte for each row; NULL if none is empty, or if the rows dwarf the entries */
    bool by_rank;            /* most rows are empty, so a result is best kept by rank and not by row */
    uint64_t stride, chunks; /* kernels/ops/spmv/chunk.h */
    Buffer *links;           /* and mailboxes; NULL unless a row is cut into pieces */
    Survey survey;
} SpmvPlan;

enum { LARGEST_MAILED_VALUE = 8 }; /* bytes; a larger value needs mailboxes of its own */

static inline uint64_t row_end_words(uint64_t entries) { return entries / 32 + 1; }
/* For each chunk, with its mailbox. */
size_t link_bytes(bool wide, size_t value_size);

/* The matrix must have entries. */
GrB_Info spmv_plan(Scope *scope, Store *matrix, const SpmvPlan **plan);

/* A plan that is not cached. For the pieces of a sliced COO form, which have layers, it needs no columns. The scope
 * holds it. */
GrB_Info plan_rows(Scope *scope, const Entries *a, bool has_layers, SpmvPlan **plan);

/* The links, with mailboxes for values of this size. */
GrB_Info links_for(Scope *scope, const SpmvPlan *plan, bool wide, size_t value_size, Buffer **links);

/* The last entry of each filled row. */
GrB_Info list_row_ends(Scope *scope, const Entries *a, const SpmvPlan *plan, Buffer **last_entries);
