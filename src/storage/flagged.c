#include "storage/flagged.h"

#include "primitives/fold.h"
#include "primitives/step.h"
#include "runtime/foreign.h"
#include "runtime/status.h"
#include "storage/filter.h"

static bool is_loop(const Tuning *tuning, const Streak *streak) { return streak->length >= tuning->counts_in_a_loop; }

static void extend(clgb_Context context, Streak *streak) {
    if (is_loop(context->tuning, streak)) return;
    const Ticket now = latest_ticket(context);
    const bool is_close = now - atomic_exchange(&streak->ticket, now) <= context->tuning->commands_between_counts;
    streak->length = is_close ? streak->length + 1 : 1;
}

void note_forced_count(clgb_Context context) { extend(context, &context->forced_counts); }

bool passes_flags_on(clgb_Context context) { return is_loop(context->tuning, &context->forced_counts); }

/* Where the program counts a list anyway, padding it would spare no read. */
static bool has_flags_alone(const Container *container) {
    const bool may_pad = container->flags.late && !container->is_counted && passes_flags_on(container->context);
    return (container->flags.bytes || may_pad) && !container->pending.count;
}

static Entries with_flags(const Container *container) {
    Entries e = container->store->entries;
    e.present = container->flags.bytes;
    e.late = container->flags.late;
    return e;
}

/* The late count stays, as it is cheaper to read than the flags are to compact. */
static GrB_Info pad_late_list(Scope *scope, Container *container) {
    Entries e = with_flags(container);
    LateCount *late = e.late;
    TRY(scope_hold(scope, retain(late)));
    TRY(pad_list(scope, &e));
    e.late = late;
    return install_entries(scope, container, e, container->format);
}

bool container_is_flagged(Container *container) {
    pthread_mutex_lock(&container->lock);
    const bool result = has_flags_alone(container);
    pthread_mutex_unlock(&container->lock);
    return result;
}

bool container_is_short_list(Container *container) {
    pthread_mutex_lock(&container->lock);
    const Entries *e = &container->store->entries;
    const bool result =
        is_listed(e) && suits_flags(container->context, e->count) && !container->pending.count && !container->delta;
    pthread_mutex_unlock(&container->lock);
    return result;
}

GrB_Info container_read_flagged(Scope *scope, Container *container, Snapshot *now, Entries *e) {
    Scope scratch = scope_nested(scope);
    pthread_mutex_lock(&container->lock);
    const bool pads = has_flags_alone(container) && !container->flags.bytes;
    const GrB_Info padded = scope_close(&scratch, pads ? pad_late_list(&scratch, container) : GrB_SUCCESS);
    Buffer *flags = has_flags_alone(container) ? retain(container->flags.bytes) : NULL;
    *now = (Snapshot){.base = flags ? retain(container->store) : NULL, .count = container->flags.count};
    pthread_mutex_unlock(&container->lock);
    if (flags) {
        const GrB_Info held = scope_hold(scope, flags);
        TRY(scope_hold(scope, now->base));
        TRY(held);
    } else {
        TRY(padded);
        TRY(container_snapshot(scope, container, now));
    }
    *e = now->base->entries;
    if (flags) e->present = flags;
    return GrB_SUCCESS;
}

/* At most: its arrays may be shared. */
static uint64_t pinned_bytes(const Entries *e) {
    return e->count * (1 + 2 * index_size(e->wide) + e->type->size) + (e->offsets ? e->nrows * index_size(e->wide) : 0);
}

/* Few entries may keep a whole list alive, so all such objects together get little room. */
bool may_keep_flags(const Container *container, clgb_Format format, Entries e) {
    const clgb_Context context = container->context;
    for (Array array = 0; array < ARRAYS; array++)
        if (is_borrowed(*array_of(&e, array))) return false;
    return format == CLGB_AUTO && suits_flags(context, e.count) &&
           context->flagged_bytes + pinned_bytes(&e) <= spare_bytes(context) / 4;
}

void keep_flags(Container *container, Flags flags) {
    container->flags = (Flags){retain(flags.bytes), COUNT_UNKNOWN, retain(flags.late)};
    container->context->flagged_bytes += pinned_bytes(&container->store->entries);
}

void drop_flags(Container *container) {
    if (!are_kept(container->flags)) return;
    container->context->flagged_bytes -= pinned_bytes(&container->store->entries);
    release(container->flags.bytes);
    release(container->flags.late);
    container->flags = (Flags){0};
}

GrB_Info settle_flags(Scope *scope, Container *container) {
    Entries e = with_flags(container);
    TRY(compact_flagged(scope, &e, container->flags.count));
    return install_under_pending(scope, container, e);
}

/* Flags that are still to be computed are added up in the same kernel. That is another program, so the first few are
 * counted by compacting them. */
GrB_Info count_flags(Scope *scope, Container *container) {
    const clgb_Context context = scope->context;
    const Entries *slots = &container->store->entries;
    Flags *flags = &container->flags;
    if (flags->count != COUNT_UNKNOWN) return GrB_SUCCESS;
    if (flags->late || !insist_on(context, flags->bytes)) return settle_flags(scope, container);
    if (!is_loop(context->tuning, &context->asked_counts)) {
        extend(context, &context->asked_counts);
        return settle_flags(scope, container);
    }
    const Entries truths = full_vector(&type_BOOL, slots->count, slots->wide, flags->bytes);
    Entries sum;
    uint32_t count;
    TRY(fold_all(scope, plus_of(&type_UINT32), &truths, true, &sum));
    TRY(answer_read(sum.values, &count, sizeof count));
    TRY(check_no_loss(scope));
    flags->count = count;
    const bool stays = count > 0 && count < slots->count && !is_mostly_waste(slots->count, count);
    return stays ? GrB_SUCCESS : settle_flags(scope, container);
}
