/* Makes a delta's log from the earlier one and the latest changes. Each of those comes after one word, which has its
 * place in the new log, and in its upper half the place of the earlier change that follows it. */
#include "storage/changes.cl"

KERNEL splice_log(uint count, IN(ulong) earlier, CHANGES_PARAMETERS, OUT(ulong) spliced) {
    const uint place = (uint)get_global_id(0), words = change_stride - 1;
    if (place >= count) return;
    uint low = 0;
    for (uint high = change_count; low < high;) {
        const uint middle = (low + high) / 2;
        if ((uint)*change_at(CHANGES, middle) <= place)
            low = middle + 1;
        else
            high = middle;
    }
    global const ulong *from = earlier + (size_t)place * words;
    if (low > 0) {
        global const ulong *latest = change_at(CHANGES, low - 1);
        const uint after = place - (uint)*latest;
        from = after ? earlier + ((*latest >> 32) + after - 1) * words : latest + 1;
    }
    for (uint k = 0; k < words; k++) spliced[(size_t)place * words + k] = from[k];
}
