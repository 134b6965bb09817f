#include "ops/spmv/holes.h"

#include "kernel_sources.h"

#include <stdlib.h>

struct Holes {
    Shared shared;
    void *layout; /* the counted object whose slots they number */
    Buffer *bits;
};

/* A kernel of punch.cl, and its arguments between the changes and the bits. */
typedef struct {
    const char *kernel;
    const Arg *args;
    size_t count;
} Punch;

static void holes_destroy(void *object) {
    Holes *holes = object;
    release(holes->layout);
    release(holes->bits);
    free(holes);
}

static GrB_Info punch_log(Scope *scope, Punch punch, const DeviceLog *log, const Buffer *bits) {
    Prelude prelude;
    Program *program;
    ArgList args;
    prelude_open(&prelude, false);
    prelude.work_group = smaller(scope->context->work_group, WARP);
    TRY(program_get(scope, kernel_ops_spmv_punch, &prelude, &program));
    args_begin(&args, ARGS(CHANGES_ARGS(log)));
    args_append(&args, punch.args, punch.count);
    args_append(&args, ARGS(BUF(bits)));
    return launch(scope, program, punch.kernel, log->count, args.items, args.count);
}

/* `earlier` has the delta's own holes, which it has given up, or is NULL. */
static GrB_Info make_bits(Scope *scope, const LeftOut *left_out, const Holes *earlier, uint64_t words, Punch punch,
                          Buffer **bits) {
    const Pending *latest = &left_out->latest;
    DeviceLog log;
    Buffer *uploaded;
    if (earlier && references_to(earlier) == 1) {
        *bits = earlier->bits;
    } else if (earlier) {
        TRY(buffer_copy(scope, earlier->bits, words, sizeof(uint32_t), bits));
    } else {
        TRY(delta_on_device(scope, left_out->delta, &log));
        TRY(buffer_new_zeroed(scope, words, sizeof(uint32_t), bits));
        TRY(punch_log(scope, punch, &log, *bits));
    }
    if (latest->count == 0) return GrB_SUCCESS;
    TRY(buffer_from_host(scope, latest->log, latest->count, latest->change_size, &uploaded));
    log = device_log(latest, uploaded);
    return punch_log(scope, punch, &log, *bits);
}

static GrB_Info holes_of(Scope *scope, LeftOut *left_out, const void *layout, uint64_t slots, Punch punch,
                         const Buffer **result) {
    void *cached;
    *result = NULL;
    if (!left_out) return GrB_SUCCESS;
    TRY((left_out->latest.count ? caches_take : caches_find)(scope, &left_out->delta->caches, CACHE_HOLES, &cached));
    Holes *holes = cached && ((Holes *)cached)->layout == layout ? cached : NULL;
    if (!holes || left_out->latest.count) {
        Buffer *bits;
        TRY(make_bits(scope, left_out, holes, slots / 32 + 1, punch, &bits));
        if (!(holes = scope_new(scope, sizeof *holes, holes_destroy))) return GrB_OUT_OF_MEMORY;
        holes->layout = retain((void *)layout);
        holes->bits = retain(bits);
    }
    release(left_out->made);
    left_out->made = retain(holes);
    *result = holes->bits;
    return GrB_SUCCESS;
}

GrB_Info holes_in_rows(Scope *scope, LeftOut *left_out, const Entries *a, const SpmvPlan *plan, const Buffer **bits) {
    return holes_of(scope, left_out, plan, a->count, (Punch){"punch_rows", ARGS(BUF(a->offsets), BUF(a->cols))}, bits);
}

GrB_Info holes_in_rounds(Scope *scope, LeftOut *left_out, const Scoo *scoo, const Buffer **bits) {
    Buffer *const *buffers = scoo->buffers;
    const Punch punch = {"punch_rounds", ARGS(U32(scope->context->tuning->round_slots), U32(scoo->block_pieces),
                                              U32(scoo->stripe_bits), U32(scoo->turn_bits), BUF(buffers[ROW_FIRSTS]),
                                              BUF(buffers[BLOCK_STARTS]), BUF(buffers[CODES]), BUF(buffers[PLACES]))};
    return holes_of(scope, left_out, scoo, scoo->slots, punch, bits);
}
