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

/* A rising sequence, to be searched. If there is a table `below`, it has the answer for each index of the dimension. */
typedef struct {
    Sequence sequence;
    ulong count;
    global const Index *below;
} Sorted;

#define SORTED_PARAMETERS(name) SEQUENCE_PARAMETERS(name), ulong name##_count, IN(Index) name##_below
#define SORTED(name) ((Sorted){SEQUENCE(name), name##_count, name##_below})

INLINE ulong items_below(Sorted list, ulong index) {
    if (list.below) return list.below[index];
    const Sequence sorted = list.sequence;
    ulong count = list.count;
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

INLINE bool has_item(Sorted list, ulong index) {
    if (list.below) return list.below[index] < list.below[index + 1];
    const ulong place = items_below(list, index);
    return place < list.count && item_at(list.sequence, place) == index;
}
