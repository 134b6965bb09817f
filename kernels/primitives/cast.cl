/* The prelude defines To, From and cast. */
KERNEL cast_all(Index count, IN(From) items, OUT(To) result) {
    FOR_TILE (p, count) {
        const From item = items[p];
        result[p] = cast(item);
    }
}
