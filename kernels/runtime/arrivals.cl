/* How the last group to finish takes up what the others have posted, so that none waits for another. */

INLINE void order_for_other_groups(void) {
#if HAS_WARPS
    __asm__ volatile("membar.gl;" ::: "memory");
#else
    mem_fence(CLK_GLOBAL_MEM_FENCE);
#endif
}

/* The whole group must call it, after its first work-item has posted. It leaves the counter at 0. */
INLINE bool arrives_last(global uint *arrivals, local uint *arrived_last) {
    if (ITEM == 0) {
        order_for_other_groups();
        *arrived_last = atomic_inc(arrivals) == get_num_groups(0) - 1;
        if (*arrived_last) atomic_xchg(arrivals, 0);
        order_for_other_groups();
    }
    SYNC();
    return *arrived_last;
}

INLINE void post_word(volatile global uint *word, uint value) {
    if (HAS_WARPS)
        *word = value;
    else
        atomic_xchg(word, value);
}

/* A word that another group has posted. */
INLINE uint fetch_word(volatile global uint *word) { return HAS_WARPS ? *word : atomic_or(word, 0); }
