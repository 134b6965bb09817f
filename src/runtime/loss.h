/* A device may report a failure only when it is next waited for, and does not say which command failed. So all the work
 * since the last good wait counts as lost, and whatever rests on it is refused from then on. */
#pragma once

#include "runtime/context.h"

/* A place in a device's queue. 0 stands for data that rests on no work. */
typedef uint64_t Ticket;
#define TICKET_LOST UINT64_MAX /* for data that is known to be spoiled, after a loss */

Ticket latest_ticket(clgb_Context context);
/* Whether no wait has shown that work to be done, so that the next loss would take it. */
bool is_under_way(clgb_Context context, Ticket ticket);
/* Fails with GrB_INVALID_OBJECT, naming `what`, if the work up to this ticket was lost. */
GrB_Info check_ticket(clgb_Context context, Ticket ticket, const char *what);
/* Fails if work was lost since the call began, even if another thread was the one to hear of it. */
GrB_Info check_no_loss(const Scope *scope);
/* Closes an optional scope. A lack of memory is no error there, unless it has lost work that the rest of the call
 * needs. */
GrB_Info close_optional(Scope *optional, GrB_Info info, bool *is_refused);
