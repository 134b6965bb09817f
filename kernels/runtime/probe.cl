/* Shows whether the host and a kernel see each other's writes to a status that stays mapped. */
KERNEL probe(global Status *status) {
    if (ITEM == 0) status->total = 2 * status->total + 1;
}
