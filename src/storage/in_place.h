/* The one exception to stores that never change: a few entries go straight into a dense vector's arrays, so that the
 * cost follows them and not its size. */
#pragma once

#include "storage/container.h"
#include "storage/merge.h"

/* For a RULE_WRITE that keeps every old entry. `old` is the output's store, which the scope holds once. It suits if
 * nothing else can see its arrays, and no operator can fail halfway. */
bool suits_in_place(const Rule *rule, const Store *old, const Entries *changes);
/* This is a call's last step: if it fails, the object is as it was. */
GrB_Info write_in_place(Scope *scope, Container *output, const Rule *rule, const Store *old, Entries changes,
                        const StoredMask *mask);
