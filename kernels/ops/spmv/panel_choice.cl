/* Which panel an entry goes to (src/ops/spmv/panels.h). */
#include "ops/spmv/row_ends.cl"

#define PANEL_PARAMETERS                                                                                               \
    uint count, uint width, uint panels, uint shortest_run, IN(RowEnds) row_ends, IN(uint) last_entries,               \
        IN(uint) uses_before
#define PANELS ((Panels){count, width, panels, shortest_run, row_ends, last_entries, uses_before})

typedef struct {
    uint count, width, panels, shortest_run;
    global const RowEnds *row_ends;
    global const uint *last_entries, *uses_before;
} Panels;

/* An entry leaves panel 0 if a row of its length can expect a long enough run in the entry's own panel. */
INLINE uint panel_of(Panels in, uint entry, uint code) {
    const uint panel = code / in.width, row = rank_of_entry(in.row_ends, entry);
    const ulong length = in.last_entries[row] + 1 - (row ? in.last_entries[row - 1] + 1 : 0);
    const uint uses = panel < in.panels ? in.uses_before[(panel + 1) * in.width] - in.uses_before[panel * in.width] : 0;
    return length * uses >= (ulong)in.shortest_run * in.count ? panel : 0;
}
