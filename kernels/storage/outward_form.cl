/* Raises a flag if any item's bits are not the first's. The prelude defines Item. */
KERNEL find_difference(Index count, IN(Item) items, global Status *status) {
    local uint gathered;
    uint differs = 0;
    FOR_TILE (p, count)
        for (uint k = 0; k < sizeof items->parts / sizeof items->parts[0]; k++)
            differs |= items[p].parts[k] != items[0].parts[k];
    raise_flags(status, &gathered, differs);
}
