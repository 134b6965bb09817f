/* Built only to learn whether the operator in the prelude compiles. Some drivers refuse a program with no kernel. */
KERNEL trial(global Status *status) { status->total = 0; }
