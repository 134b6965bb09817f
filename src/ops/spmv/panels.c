#include "ops/spmv/panels.h"

#include "ops/spmv/sell_job.h"
#include "primitives/selection.h"
#include "primitives/sort.h"

#include "kernel_sources.h"

GrB_Info sort_into_panels(Scope *scope, const Entries *a, const SpmvPlan *plan, const HotColumns *hot, Buffer **codes,
                          Runs *runs) {
    Program *program;
    Buffer *flags;
    Selection ends;
    TRY(program_for_width(scope, kernel_ops_spmv_panels, false, &program));
    TRY(buffer_new(scope, a->count, sizeof(uint32_t), &runs->entry_panels));
    TRY(launch(scope, program, "choose_panels", tiles_of(a->count),
               ARGS(PANEL_ARGS(scope, a, plan, hot, runs->ends), BUF(*codes), BUF(runs->entry_panels))));
    TRY(sort_with_cargo(scope, false, a->count, hot->panels, &runs->entry_panels, &runs->entries, codes));
    TRY(buffer_new(scope, a->count, 1, &flags));
    TRY(launch(scope, program, "flag_run_ends", tiles_of(a->count),
               ARGS(U32(a->count), BUF(plan->row_ends), BUF(runs->entries), BUF(runs->entry_panels), BUF(flags))));
    TRY(select_flagged(scope, false, flags, a->count, &ends));
    TRY(selected_slots(scope, &ends, &runs->ends));
    runs->count = ends.count;
    TRY(buffer_new(scope, runs->count, sizeof(uint32_t), &runs->rows));
    TRY(launch(scope, program, "find_run_rows", tiles_of(runs->count),
               ARGS(U32(runs->count), BUF(plan->row_ends), BUF(runs->entries), BUF(runs->ends), BUF(runs->rows))));
    return sort_by_key(scope, false, runs->count, plan->filled_rows, &runs->rows, &runs->by_row);
}

/* In steps. A slice's targets and partial sums cost about as much as two. */
static uint64_t cost_between(PanelStart from, PanelStart to) {
    return to.steps - from.steps + 2 * (uint64_t)(to.slice - from.slice);
}

/* Panel 0 waits for scattered reads, so it has a group on every compute unit. The others share what is left by their
 * costs. Each group must have enough entries to pay for its copy of the panel. */
static uint64_t groups_for(clgb_Context context, const HotColumns *hot, const PanelStart *starts, uint64_t panel) {
    const Tuning *tuning = context->tuning;
    const uint64_t units = context->info->compute_units;
    const uint64_t cost = cost_between(starts[panel], starts[panel + 1]);
    const uint64_t worthwhile =
        cost * tuning->slice_lanes * tuning->slice_width / hot->width / tuning->entries_per_hot_value;
    if (cost == 0) return 0;
    if (hot->panels == 1) return units * smaller(larger(worthwhile / units, 1), tuning->panel_groups_per_unit);
    if (panel == 0) return units;
    const uint64_t share = cost * units * tuning->panel_groups_per_unit / cost_between(starts[1], starts[hot->panels]);
    return larger(smaller(share, worthwhile), 1);
}

GrB_Info share_out_panels(Scope *scope, const HotColumns *hot, const PanelStart *starts, uint64_t *groups,
                          Buffer **jobs) {
    *groups = 0;
    for (uint64_t panel = 0; panel < hot->panels; panel++) *groups += groups_for(scope->context, hot, starts, panel);
    Job *list = scope_array(scope, *groups, sizeof *list);
    if (!list) return GrB_OUT_OF_MEMORY;
    Job *next = list;
    for (uint64_t panel = 0; panel < hot->panels; panel++) {
        const uint32_t count = (uint32_t)groups_for(scope->context, hot, starts, panel);
        for (uint32_t number = 0; number < count; number++)
            *next++ = (Job){(uint32_t)(panel * hot->width), starts[panel].slice,
                            starts[panel + 1].slice - starts[panel].slice, number, count};
    }
    return buffer_from_host(scope, list, *groups, sizeof *list, jobs);
}
