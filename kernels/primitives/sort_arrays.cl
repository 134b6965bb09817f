/* The keys of a sort, and the two arrays that may go with them (src/primitives/sort.h). */

#define FROM_PARAMETERS IN(Index) keys, IN(Index) carried, IN(Index) cargo
#define TO_PARAMETERS OUT(Index) sorted_keys, OUT(Index) sorted_carried, OUT(Index) sorted_cargo

INLINE Index item_or_place(global const Index *items, Index p) { return items ? items[p] : p; }

#define MOVE_ENTRY(to, key, from)                                                                                      \
    do {                                                                                                               \
        sorted_keys[to] = (key);                                                                                       \
        if (sorted_carried) sorted_carried[to] = item_or_place(carried, from);                                         \
        if (sorted_cargo) sorted_cargo[to] = item_or_place(cargo, from);                                               \
    } while (0)
