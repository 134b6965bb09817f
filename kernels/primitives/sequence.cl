/* src/primitives/index_list.h */
typedef struct {
    global const ulong *items;
    ulong first, step;
} Sequence;

#define SEQUENCE_PARAMETERS(name) IN(ulong) name##_items, ulong name##_first, ulong name##_step
#define SEQUENCE(name) ((Sequence){name##_items, name##_first, name##_step})

INLINE ulong item_at(Sequence sequence, ulong k) {
    return sequence.items ? sequence.items[k] : sequence.first + k * sequence.step;
}

/* How many of a rising sequence's `count` items are below `index`. */
INLINE ulong items_below(Sequence sorted, ulong count, ulong index) {
    if (!sorted.items) {
        if (index <= sorted.first) return 0;
        return min(count, sorted.step == 1 ? index - sorted.first : (index - sorted.first - 1) / sorted.step + 1);
    }
    ulong low = 0;
    while (low < count) {
        const ulong middle = low + (count - low) / 2;
        if (sorted.items[middle] < index)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

INLINE bool has_item(Sequence sorted, ulong count, ulong index) {
    const ulong place = items_below(sorted, count, index);
    return place < count && item_at(sorted, place) == index;
}
