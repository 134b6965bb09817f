/* A short list whose kernel is queued, and whose count has not been read. Its `count` is then the room in its arrays.
 * Only the functions that say so take one. */
#pragma once

#include "primitives/entries.h"

typedef struct LateCount {
    Shared shared;
    Buffer *answer;
    Buffer *offsets;    /* the list's own, which padding replaces */
    Entries whole;      /* the indices of a list that holds it, and that it shares if it has them all; or none */
    atomic_bool *alarm; /* raised if the answer has COUNT_ALARM; or NULL */
    void *alarm_owner;  /* a counted object */
} LateCount;

/* `list` has its room for a count. */
GrB_Info count_late(Scope *scope, Buffer *answer, const Entries *whole, Entries *list);
/* For a list that was counted at once. */
void share_if_whole(const Entries *whole, Entries *list);

/* Each of these leaves any other entries as they are. */

/* Reads the count. */
GrB_Info await_count(Scope *scope, Entries *entries);
/* Flags the entries in place of that. The spare slots come at the end of the last row, in rising columns that lie
 * beyond the dimension. */
GrB_Info pad_list(Scope *scope, Entries *entries);
