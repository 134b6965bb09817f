/* A work-group holds one panel of x's hot values in local memory. A long row has many entries in each of several
 * panels, so those are taken out of the row, and folded by the groups that hold their panel. The rest of every row
 * stays with panel 0. */
#pragma once

#include "ops/spmv/hot_columns.h"
#include "ops/spmv/plan.h"

/* The entries of one row that go to one panel. With a single panel, the runs are the rows and only `ends` is set. */
typedef struct {
    uint64_t count;
    Buffer *ends;          /* each run's last entry */
    Buffer *entries;       /* where the matrix has each entry, now that they are sorted by panel */
    Buffer *entry_panels;  /* in that order too */
    Buffer *by_row, *rows; /* the runs in the order of their rows, and those rows' ranks */
} Runs;

/* `runs` comes in as the rows. `codes`, one for each entry, are put in the new order. */
GrB_Info sort_into_panels(Scope *scope, const Entries *a, const SpmvPlan *plan, const HotColumns *hot, Buffer **codes,
                          Runs *runs);

/* The first slice of a panel, and the steps before it. */
typedef struct {
    uint32_t slice, steps;
} PanelStart;

/* Lists a Job of kernels/ops/spmv/sell_job.h for each work-group. `starts` has one more for the end. */
GrB_Info share_out_panels(Scope *scope, const HotColumns *hot, const PanelStart *starts, uint64_t *groups,
                          Buffer **jobs);
