/* Reports the size of a user's type on this device. */
KERNEL measure(global Status *status) {
    if (ITEM == 0) status->total = sizeof(Measured);
}
