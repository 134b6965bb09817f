/* src/storage/look_up.h. The prelude defines Given, an integer type, and Item. */
#include "primitives/pattern.cl"

KERNEL look_up(Index count, IN(Given) given, Index given_step, IN(uchar) wanted, ulong first, ulong step, Index size,
               OPERAND_PARAMETERS(Item, u), global Status *status, OUT(uchar) found, OUT(Item) values) {
    bool strays = false;
    FOR_TILE (p, count) {
        bool has_entry = !wanted || wanted[p];
        const ulong index = given ? (ulong)given[p & given_step] : first + p * step;
        Index position;
        strays |= has_entry && index >= size;
        has_entry = has_entry && index < size && locate(PATTERN(u), 0, (Index)index, &position);
        if (found) found[p] = has_entry;
        if (values && has_entry) values[p] = u_values[position];
    }
    if (strays) atomic_or(&status->flags, 1);
}
