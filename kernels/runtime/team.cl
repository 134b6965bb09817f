/* A team is the work-items that can pass values to each other: a warp, a whole group, or one item by itself.
 * The including file defines TEAM_KIND and the type Passed. */

#define TEAM_WARP 0
#define TEAM_GROUP 1
#define TEAM_SOLO 2

#if TEAM_KIND == TEAM_WARP
#define TEAM 32
#elif TEAM_KIND == TEAM_GROUP
#define TEAM FIXED_GROUP_SIZE
#else
#define TEAM 1
#endif

#define TEAM_LANE (ITEM % TEAM)
#define TEAM_NUMBER ((Index)(get_global_id(0) / TEAM))
#define MAILBOXES (TEAM_KIND == TEAM_GROUP ? TEAM : 1)

#if TEAM_KIND == TEAM_WARP
DEFINE_WARP_READER(read_passed, Passed)
#endif

/* What the given lane passed. The whole team must call it. */
INLINE Passed team_read(Passed mine, uint lane, local Passed *mailboxes) {
#if TEAM_KIND == TEAM_WARP
    return read_passed(mine, lane);
#elif TEAM_KIND == TEAM_GROUP
    SYNC();
    mailboxes[ITEM] = mine;
    SYNC();
    return mailboxes[lane];
#else
    return mine;
#endif
}

/* Adds the numbers of the earlier lanes to each lane's own. It is a macro, as Passed need not be a number. */
#define TEAM_RUNNING_SUM(number, mailboxes)                                                                            \
    UNROLL for (uint distance = 1; distance < TEAM; distance *= 2) {                                                   \
        const uint earlier = (uint)team_read(number, (TEAM_LANE - distance) % TEAM, mailboxes);                        \
        if (TEAM_LANE >= distance) (number) += earlier;                                                                \
    }

/* Makes the team's writes to local memory visible to all of it. */
INLINE void team_sync(void) {
#if TEAM_KIND == TEAM_WARP
    warp_sync();
#elif TEAM_KIND == TEAM_GROUP
    SYNC();
#endif
}
