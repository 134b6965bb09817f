/* src/ops/spmv/panels.h. */
#include "ops/spmv/panel_choice.cl"

KERNEL choose_panels(PANEL_PARAMETERS, IN(uint) codes, OUT(uint) entry_panels) {
    FOR_TILE (p, count) entry_panels[p] = panel_of(PANELS, p, codes[p]);
}

KERNEL flag_run_ends(uint count, IN(RowEnds) row_ends, IN(uint) entries, IN(uint) entry_panels, OUT(uchar) flags) {
    FOR_TILE (p, count)
        flags[p] = p + 1 == count || entry_panels[p] != entry_panels[p + 1] ||
                   rank_of_entry(row_ends, entries[p]) != rank_of_entry(row_ends, entries[p + 1]);
}

KERNEL find_run_rows(uint runs, IN(RowEnds) row_ends, IN(uint) entries, IN(uint) ends, OUT(uint) rows) {
    FOR_TILE (run, runs) rows[run] = rank_of_entry(row_ends, entries[ends[run]]);
}
