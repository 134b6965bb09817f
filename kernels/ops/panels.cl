/* src/ops/panels.h. `words` and `bases` select the last entry of each row. */
#include "primitives/selection.cl"

/* An entry leaves panel 0 if a row of its length can expect a long enough run in the entry's own panel. */
KERNEL choose_panels(uint count, uint width, uint panels, uint shortest_run, IN(uint2) words, IN(uint) bases,
                     IN(uint) row_ends, IN(uint) codes, IN(uint) uses_before, OUT(uint) entry_panels) {
    FOR_TILE (p, count) {
        const uint panel = codes[p] / width, row = rank_of(words, bases, p);
        const ulong length = row_ends[row] + 1 - (row ? row_ends[row - 1] + 1 : 0);
        const uint uses = panel < panels ? uses_before[(panel + 1) * width] - uses_before[panel * width] : 0;
        entry_panels[p] = length * uses >= (ulong)shortest_run * count ? panel : 0;
    }
}

KERNEL flag_run_ends(uint count, IN(uint2) words, IN(uint) bases, IN(uint) entries, IN(uint) entry_panels,
                     OUT(uchar) flags) {
    FOR_TILE (p, count)
        flags[p] = p + 1 == count || entry_panels[p] != entry_panels[p + 1] ||
                   rank_of(words, bases, entries[p]) != rank_of(words, bases, entries[p + 1]);
}

KERNEL find_run_rows(uint runs, IN(uint2) words, IN(uint) bases, IN(uint) entries, IN(uint) ends, OUT(uint) rows) {
    FOR_TILE (run, runs) rows[run] = rank_of(words, bases, entries[ends[run]]);
}
