#include "runtime/loss.h"

#include "runtime/opencl.h"

#include <stdlib.h>

atomic_uint_least64_t losses_so_far;

/* Memory may be short when a loss comes, so its place is made beforehand. */
static void reserve(Losses *losses) {
    if (losses->count < losses->capacity) return;
    LostRange *earlier = realloc(losses->earlier, 2 * (losses->count + 1) * sizeof *earlier);
    if (!earlier) return;
    losses->earlier = earlier;
    losses->capacity = 2 * (losses->count + 1);
}

/* With no place for another range, the latest one grows to cover both. */
static void record(Losses *losses, LostRange range) {
    if (losses->count < losses->capacity)
        losses->earlier[losses->count++] = losses->latest;
    else if (losses->serial)
        range.after = smaller(range.after, losses->latest.after);
    losses->latest = range;
    losses->serial = ++losses_so_far;
}

GrB_Info check_wait(Device *device, cl_int status, const char *action) {
    if (status == CL_SUCCESS) return GrB_SUCCESS;
    const GrB_Info info = device_check(device, status, action);
    pthread_mutex_lock(&device->losses.lock);
    device->losses.cause = info;
    const Ticket last = device->queued++;
    record(&device->losses, (LostRange){device->completed, last});
    device->completed = last + 1;
    pthread_mutex_unlock(&device->losses.lock);
    give_back_memory(device); /* the caches may rest on that work too */
    return info;
}

Ticket latest_ticket(clgb_Context context) { return context->device->queued; }

bool is_under_way(clgb_Context context, Ticket ticket) { return ticket > context->device->completed; }

static bool covers(LostRange range, Ticket ticket) { return range.after < ticket && ticket <= range.last; }

GrB_Info check_ticket(clgb_Context context, Ticket ticket, const char *what) {
    return check_device_ticket(context->device, ticket, what);
}

GrB_Info check_device_ticket(Device *device, Ticket ticket, const char *what) {
    Losses *losses = &device->losses;
    if (!losses->serial) return GrB_SUCCESS;
    pthread_mutex_lock(&losses->lock);
    reserve(losses);
    bool lost = ticket == TICKET_LOST || covers(losses->latest, ticket);
    for (size_t i = losses->count; !lost && i-- > 0 && ticket <= losses->earlier[i].last;)
        lost = covers(losses->earlier[i], ticket);
    pthread_mutex_unlock(&losses->lock);
    if (!lost) return GrB_SUCCESS;
    return FAIL(GrB_INVALID_OBJECT, "%s was lost to an earlier device failure; free it and make it again", what);
}

GrB_Info check_no_loss(const Scope *scope) {
    Losses *losses = &scope->context->device->losses;
    if (losses->serial <= scope->losses_before) return GrB_SUCCESS;
    return FAIL(losses->cause, "%s failed, and lost work that this call had queued", scope->context->info->name);
}

GrB_Info close_optional(Scope *optional, GrB_Info info, bool *is_refused) {
    *is_refused = scope_close(optional, info) == GrB_OUT_OF_MEMORY;
    return *is_refused ? check_no_loss(optional) : info;
}
