/* A search that never leaves the device, as a yardstick. A work-item takes a whole row, and the groups wait for each
 * other, so it is launched with several only where they are known to run side by side. Distances are whole numbers. */
#define UNREACHED UINT_MAX

typedef struct {
    uint near[3], far[3]; /* each rotates: one is read, the next filled, and the third cleared */
    uint arrivals;
} Counts;

void wait_for_all(volatile global Counts *counts, uint step) {
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 0 && get_num_groups(0) > 1) {
#ifdef NVIDIA
        __asm__ volatile("membar.gl;" ::: "memory");
#endif
        atomic_inc(&counts->arrivals);
        while (counts->arrivals < (step + 1) * get_num_groups(0)) {
        }
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
}

kernel void start(uint n, uint source, global uint *distances, global uint *stamps, global uint *queues,
                  global Counts *counts) {
    const uint v = get_global_id(0);
    if (v < n) distances[v] = v == source ? 0 : UNREACHED, stamps[v] = stamps[n + v] = 0;
    if (v == 0) queues[0] = source, *counts = (Counts){{1}};
}

/* Near-far, in buckets `width` wide. Without weights every edge counts 1, and a vertex is queued only once. */
kernel void search(uint n, uint width, global const uint *offsets, global const uint *cols, global const uint *weights,
                   volatile global uint *distances, volatile global uint *stamps, volatile global uint *queues,
                   volatile global Counts *counts) {
    uint bucket = 0;
    for (uint step = 0, near = 1, far = 0; near || far; step++) {
        volatile global uint *next = queues + (step + 1) % 2 * n, *queued = &counts->near[(step + 1) % 3];
        volatile global uint *old_pile = queues + (2 + bucket % 2) * n;
        bucket += !near;
        volatile global uint *pile = queues + (2 + bucket % 2) * n, *piled = &counts->far[bucket % 3];
        const uint limit = weights ? (bucket + 1) * width : UNREACHED;
        if (get_global_id(0) == 0) counts->near[(step + 2) % 3] = counts->far[(bucket + 1) % 3] = 0;
        for (uint k = get_global_id(0); k < near; k += get_global_size(0)) {
            const uint v = queues[step % 2 * n + k], from = distances[v];
            for (uint p = offsets[v], end = offsets[v + 1]; p < end; p++) {
                const uint u = cols[p], distance = from + (weights ? weights[p] : 1);
                if (distance >= atomic_min(&distances[u], distance)) continue;
                if (distance >= limit) {
                    if (!atomic_xchg(&stamps[n + u], 1)) pile[atomic_inc(piled)] = u;
                } else if (!weights || atomic_xchg(&stamps[u], step + 1) != step + 1) {
                    next[atomic_inc(queued)] = u;
                }
            }
        }
        for (uint k = get_global_id(0); !near && k < far; k += get_global_size(0)) {
            const uint u = old_pile[k];
            if (distances[u] >= limit)
                pile[atomic_inc(piled)] = u;
            else if (distances[u] >= limit - width)
                next[atomic_inc(queued)] = u;
        }
        wait_for_all(counts, step);
        near = *queued;
        far = near ? 0 : *piled;
    }
}
