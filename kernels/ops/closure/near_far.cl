/* Near-far (Davidson, Baxter, Garland and Owens), on keys that order as the monoid prefers its values. A step either
 * relaxes the near queue's edges or, once that is empty, raises the threshold and splits the far pile. The prelude
 * defines Key, KEY_BITS, IS_REAL, IS_SIGNED, PREFERS_HIGHER, PLAIN_LOADS, PIECE_BITS, LONE_ITEMS and
 * FREE_VISITS. */
#include "ops/closure/state.h"
#include "ops/product.cl"

#define WORST (~(Key)0)
#define TOP ((Key)1 << (KEY_BITS - 1))
#define MOST_LONE_WORK (1U << 22) /* in a launch, so that none meets a watchdog */
#define LONE_STEP_WORK 1024
#define CHEAP_BUCKET 16 /* one with so many times fewer visits than the pile costs less than the split after it */

#if KEY_BITS == 64
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define SWAP_IF atom_cmpxchg
#define BITS_OF as_ulong
#define REAL_OF as_double
#else
#define SWAP_IF atomic_cmpxchg
#define BITS_OF as_uint
#define REAL_OF as_float
#endif

/* NaN comes last, since min and max pass over it. */
INLINE Key key_of(TValue value) {
#if IS_REAL
    if (isnan(value)) return WORST;
    const Key rising = BITS_OF(value) & TOP ? ~BITS_OF(value) : BITS_OF(value) | TOP;
#else
    const Key rising = (Key)value ^ (IS_SIGNED ? TOP : 0);
#endif
    return PREFERS_HIGHER ? ~rising : rising;
}

INLINE TValue value_of(Key key) {
    const Key rising = PREFERS_HIGHER ? ~key : key;
#if IS_REAL
    return key == WORST ? NAN : REAL_OF(rising & TOP ? rising ^ TOP : ~rising);
#else
    return (TValue)(rising ^ (IS_SIGNED ? TOP : 0));
#endif
}

typedef struct {
    uint vertex, begin, end;
} Piece;

enum { NEVER_PILED, PILED, WAS_PILED };

typedef struct {
    uint n, capacity, lane_bits, a_step;
    global const uint *offsets, *cols;
    global const AValue *values;
    volatile global Key *keys;
    volatile global uint *stamps, *piled; /* the last step that queued a vertex, plus 1; and whether it is piled */
    global Piece *queues;
    global uint *piles;
    bool is_alone;    /* one group takes the step */
    local Tally *own; /* this group's */
    global Tally *shared;
} Work;

#define WORK_PARAMETERS                                                                                                \
    uint n, uint capacity, uint lane_bits, IN(uint) offsets, IN(uint) cols, IN(AValue) a_values, uint a_step,          \
        global Key *keys, global uint *marks, global Piece *queues, global uint *piles, global State *states
#define WORK(is_alone, own, shared)                                                                                    \
    ((Work){n, capacity, lane_bits, a_step, offsets, cols, a_values, keys, marks, marks + n, queues, piles, is_alone,  \
            own, shared})

#define IS_SERIAL(w) (GROUP_SIZE == 1 && (w).is_alone)
#define RESERVE(w, field, count)                                                                                       \
    (IS_SERIAL(w)   ? ((w).own->field += (count)) - (count)                                                            \
     : (w).is_alone ? atomic_add(&(w).own->field, count)                                                               \
                    : atomic_add(&(w).shared->field, count))

INLINE Key peek(volatile global Key *key) { return PLAIN_LOADS ? *key : SWAP_IF(key, 0, 0); }

INLINE uint exchange(Work w, volatile global uint *word, uint value) {
    if (!IS_SERIAL(w)) return atomic_xchg(word, value);
    const uint old = *word;
    *word = value;
    return old;
}

/* Returns what was there. */
INLINE Key lower(Work w, volatile global Key *key, Key to) {
    Key seen = peek(key);
    if (IS_SERIAL(w) && to < seen) *key = to;
    while (!IS_SERIAL(w) && to < seen) {
        const Key found = SWAP_IF(key, seen, to);
        if (found == seen) break;
        seen = found;
    }
    return seen;
}

/* What a work-item adds to the tally as a step ends. */
typedef struct {
    uint queued, fresh;
    Key nearest;
} Share;

/* A long row goes in as several pieces, for other work-items to share. */
INLINE void queue(Work w, const Course *c, uint vertex, Share *share) {
    if (exchange(w, &w.stamps[vertex], c->step + 1) == c->step + 1) return;
    const uint begin = w.offsets[vertex], end = w.offsets[vertex + 1], bits = w.lane_bits + PIECE_BITS;
    const uint pieces = (end - begin + bits_below(bits)) >> bits;
    if (pieces == 0) return;
    global Piece *next = w.queues + (c->step % 2 ? w.capacity : 0) + RESERVE(w, near, pieces);
    for (uint first = begin; first < end; first += 1U << bits)
        *next++ = (Piece){vertex, first, min(first + (1U << bits), end)};
    share->queued++;
}

INLINE void pile(Work w, const Course *c, uint vertex, Key key, bool is_moved, Share *share) {
    share->nearest = min(share->nearest, key);
    if (is_moved || exchange(w, &w.piled[vertex], PILED) != PILED)
        w.piles[(c->side ? w.n : 0) + c->far + RESERVE(w, far, 1)] = vertex;
}

INLINE void relax(Work w, const Course *c, uint vertex, Key key, Share *share) {
    const Key old = lower(w, &w.keys[vertex], key);
    if (key >= old && (old != WORST || atomic_or(&w.stamps[vertex], 0) || atomic_or(&w.piled[vertex], 0))) return;
    share->fresh += old == WORST;
    if (key <= (Key)c->threshold)
        queue(w, c, vertex, share);
    else
        pile(w, c, vertex, key, false, share);
}

/* The group's work-items all call it, and the tally is whole after a barrier. */
INLINE void add_share(Work w, Share share, local Key *nearest) {
    if (share.queued) atomic_add(&w.own->queued, share.queued);
    if (share.fresh) atomic_add(&w.own->fresh, share.fresh);
    for (Key seen = WORST; share.nearest < seen;) {
        const Key found = SWAP_IF(nearest, seen, share.nearest);
        seen = found == seen ? share.nearest : found;
    }
}

INLINE void publish(Work w, Key nearest) {
    if (w.own->queued) atomic_add(&w.shared->queued, w.own->queued);
    if (w.own->fresh) atomic_add(&w.shared->fresh, w.own->fresh);
    for (Key seen = 0; ~nearest > seen;) {
        const Key found = SWAP_IF((volatile global Key *)&w.shared->nearest, seen, ~nearest);
        seen = found == seen ? ~nearest : found;
    }
}

/* What a step is to do: relax `near` pieces, or split `far` vertices. */
typedef struct {
    uint near, far;
    Key settled; /* keys up to this have been queued already, unless it is the first split */
} Task;

/* The width of a bucket is a difference of values, kept as the bits of one. */
#if IS_REAL
INLINE Key gap_between(Key low, Key high) {
    const TValue gap = fabs(value_of(high) - value_of(low));
    return isfinite(gap) ? BITS_OF(gap) : 0;
}
INLINE Key scaled(Key width, bool doubles) {
    const TValue wider = REAL_OF(width) * 2;
    return !doubles ? BITS_OF(REAL_OF(width) / 2) : isfinite(wider) ? BITS_OF(wider) : width;
}
INLINE Key beyond(Key key, Key width) {
    return max(key, key_of(PREFERS_HIGHER ? value_of(key) - REAL_OF(width) : value_of(key) + REAL_OF(width)));
}
#else
INLINE Key gap_between(Key low, Key high) { return high - low; }
INLINE Key scaled(Key width, bool doubles) { return doubles ? add_sat(width, width) : width / 2; }
INLINE Key beyond(Key key, Key width) { return add_sat(key, width); }
#endif

/* The second bucket is as wide as the gap before it. Later ones widen while that wastes little, and narrow where
 * vertices are visited again and again. A bucket with more steps than there are vertices has met a cycle that improves.
 */
INLINE Task plan_step(Course *c, Tally tally) {
    Task task = {0};
    if (c->outcome != RUNNING) return task;
    c->far += tally.far;
    c->reached += tally.fresh;
    c->visits += tally.queued;
    c->nearest = max(c->nearest, tally.nearest);
    c->step++;
    if (tally.near) {
        if (++c->bucket_steps > c->reached) c->outcome = UNSETTLED;
        task.near = c->outcome == RUNNING ? tally.near : 0;
        return task;
    }
    if (c->far == 0) {
        c->outcome = SETTLED;
        return task;
    }
    const ulong useful = c->reached - c->reached_before, free_visits = (ulong)FREE_VISITS * c->bucket_steps;
    const Key base = max((Key)c->threshold, ~(Key)c->nearest);
    if (c->buckets++ > 0 && c->delta == 0)
        c->delta = gap_between((Key)c->threshold, base);
    else if (c->visits < c->far / CHEAP_BUCKET)
        c->delta = scaled((Key)c->delta, true);
    else if (c->visits > useful + useful / 2 + free_visits)
        c->delta = scaled((Key)c->delta, false);
    else if (c->visits <= useful + useful / 8 + free_visits / 2)
        c->delta = scaled((Key)c->delta, true);
    task = (Task){0, c->far, (Key)c->threshold};
    c->threshold = beyond(base, (Key)c->delta);
    c->side ^= 1;
    c->far = c->bucket_steps = 0;
    c->nearest = c->visits = 0;
    c->reached_before = c->reached;
    return task;
}

INLINE ulong items_of(Work w, Task task) { return ((ulong)task.near << w.lane_bits) + task.far; }

INLINE Share take_step(Work w, const Course *c, Task task, uint first_item, uint items) {
    Share share = {0, 0, WORST};
    global const Piece *pieces = w.queues + (c->step % 2 ? 0 : w.capacity);
    for (ulong item = first_item; item < (ulong)task.near << w.lane_bits; item += items) {
        const Piece piece = pieces[item >> w.lane_bits];
        const TValue from = value_of(peek(&w.keys[piece.vertex]));
        for (uint p = piece.begin + ((uint)item & bits_below(w.lane_bits)); p < piece.end; p += 1U << w.lane_bits)
            relax(w, c, w.cols[p], key_of(term(w.values[p & w.a_step], from, w.cols[p], piece.vertex, 0, 0)), &share);
    }
    for (uint item = first_item; item < task.far; item += items) {
        const uint vertex = w.piles[(c->side ? 0 : w.n) + item];
        const Key key = w.keys[vertex];
        if (key > (Key)c->threshold) {
            pile(w, c, vertex, key, true, &share);
            continue;
        }
        w.piled[vertex] = WAS_PILED;
        if (key > task.settled || c->buckets == 1) queue(w, c, vertex, &share);
    }
    return share;
}

INLINE Tally read_tally(global const Tally *tally) {
    return (Tally){tally->near, tally->far, tally->queued, tally->fresh, *(global const Key *)&tally->nearest};
}

INLINE void clear_own(local Tally *own, local Key *nearest) {
    if (ITEM == 0) {
        own->near = own->far = own->queued = own->fresh = 0;
        *nearest = WORST;
    }
    SYNC();
}

/* Every entry of the dense vector starts on the far pile. The marks and the states are zeros. */
KERNEL seed(WORK_PARAMETERS, IN(uchar) present, IN(TValue) start, uint start_step) {
    local Tally own;
    local Key nearest;
    const Work w = WORK(false, &own, &states[0].tally);
    const Course c = {0};
    Share share = {0, 0, WORST};
    clear_own(&own, &nearest);
    FOR_TILE (vertex, n) {
        const bool has_value = !present || present[vertex];
        const Key key = has_value ? key_of(start[vertex & start_step]) : WORST;
        keys[vertex] = key;
        share.fresh += has_value;
        if (has_value) pile(w, &c, vertex, key, false, &share);
    }
    add_share(w, share, &nearest);
    SYNC();
    if (ITEM == 0) publish(w, nearest);
}

/* All groups share a large step. The first takes a small one alone, and goes on while they stay small, so no group
 * ever waits for another. */
KERNEL advance(WORK_PARAMETERS, uint turn) {
    local Tally own;
    local Key nearest;
    global State *next = &states[(turn + 1) % 3];
    Course c = states[turn].course;
    Task task = plan_step(&c, read_tally(&states[turn].tally));
    Work w = WORK(false, &own, &next->tally);
    w.is_alone = items_of(w, task) <= LONE_ITEMS;
    const bool leads = GROUP == 0 && ITEM == 0;
    if (leads) states[(turn + 2) % 3].tally = (Tally){0};
    bool goes_on = !w.is_alone || GROUP == 0;
    for (uint work = 0; goes_on;) {
        clear_own(&own, &nearest);
        add_share(
            w,
            take_step(w, &c, task, w.is_alone ? ITEM : get_global_id(0), w.is_alone ? GROUP_SIZE : get_global_size(0)),
            &nearest);
        barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
        Course later = c;
        task = plan_step(&later, (Tally){own.near, own.far, own.queued, own.fresh, ~nearest});
        work += (uint)items_of(w, task) + LONE_STEP_WORK;
        goes_on = w.is_alone && c.outcome == RUNNING && items_of(w, task) <= LONE_ITEMS && work < MOST_LONE_WORK;
        if (goes_on) c = later;
        if (!goes_on && ITEM == 0) publish(w, nearest);
        if (!goes_on && leads && w.is_alone) next->tally.near = own.near, next->tally.far = own.far;
        SYNC();
    }
    if (leads) next->course = c;
}

KERNEL finish(uint n, IN(Key) keys, IN(uint) marks, OUT(uchar) present, OUT(TValue) values) {
    FOR_TILE (vertex, n) {
        present[vertex] = marks[vertex] || marks[n + vertex];
        values[vertex] = value_of(keys[vertex]);
    }
}
