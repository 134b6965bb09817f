/* What a GrB_Matrix or a GrB_Vector points to. A vector is a matrix of one row. */
#pragma once

#include "primitives/late_count.h"
#include "storage/delta.h"
#include "storage/hints.h"
#include "storage/mirror.h"

#include <pthread.h>

/* flagged.h */
typedef struct {
    Buffer *bytes;   /* one for each slot of the store; or NULL */
    uint64_t count;  /* of those that are not 0; or COUNT_UNKNOWN */
    LateCount *late; /* of a store that is a late list, which has the bytes too once it is padded; or NULL */
} Flags;

typedef struct {
    Object object;
    Entries shape; /* type, kind and dimensions, with no entries; only resize changes it */
    clgb_Context context;
    pthread_mutex_t lock; /* guards the rest: even a reader may apply pending changes or fill the mirror */
    clgb_Format format;
    Store *store;
    Store *columns;  /* columns.h; mostly NULL */
    Flags flags;     /* which of its slots are entries */
    bool is_counted; /* the program has asked for its count */
    Delta *delta;    /* changes on top of the store, or NULL */
    Pending pending; /* and on top of those */
    Mirror mirror;
    _Atomic(Ticket) ticket; /* the store's, for checking without the lock */
    Hints hints;
    Packing packing;
    uint64_t merged_entries, held_bytes; /* held_dense.h */
    uint64_t widenings;                  /* of a dense matrix, in a row (ops/reshape.c) */
    uint64_t changes;                    /* how many stores it has had */
    void *iterated[2]; /* the host's copies for iterators, by row and by column: counted objects, or NULL */
    void *kept_arrays; /* the same, for unpacking (suitesparse/kept_arrays.h) */
} Container;

/* ---- Handles (stand_in.c) ---- */

/* The object itself if it has that rank, or else a stand-in. After a failure it gives NULL, and container_use reports
 * the scope's refusal. */
Container *container_as(Scope *scope, void *handle, Rank rank, bool is_output);

/* For a public function's arguments, once it has opened its scope. */
#define RANK_OF(object) _Generic((object), GrB_Matrix : RANK_MATRIX, GrB_Vector : RANK_VECTOR)
#define CONTAINER(object) container_as(&scope, object, RANK_OF(object), false)
#define WRITTEN(object) container_as(&scope, object, RANK_OF(object), true)

/* Of a scalar, a vector or a matrix. */
void shape_as_matrix(const Object *object, GrB_Type *type, GrB_Index *nrows, GrB_Index *ncols);
GrB_Info vector_as_column(Scope *scope, Entries *entries);
GrB_Info column_as_vector(Scope *scope, Entries *entries);

/* ---- Objects ---- */

/* Fails with GrB_INVALID_VALUE for a dimension over 2^60. */
GrB_Info check_shape(GrB_Index nrows, GrB_Index ncols);

/* An empty object in the thread's context. `layout` is LAYOUT_COO for a matrix and LAYOUT_SPARSE for a vector. */
GrB_Info container_new(Scope *scope, Layout layout, GrB_Type type, GrB_Index nrows, GrB_Index ncols,
                       Container **result);
/* A new object in the scope's context that holds these entries. */
GrB_Info container_from(Scope *scope, const Entries *entries, Container **result);
/* The same, for an object that lasts as long as the scope. */
GrB_Info container_scratch(Scope *scope, const Entries *entries, Container **result);
/* The same, but it keeps the buffers that are the program's own, where any other object takes copies. */
GrB_Info container_borrowing(Scope *scope, const Entries *entries, Container **result);
GrB_Info container_dup(Scope *scope, Container *original, Container **result);
void container_free(Container *container);

/* Checks an argument, named `what` in messages, and makes the scope work in its context. */
GrB_Info container_use(Scope *scope, const Container *container, const char *what);
/* Replaces the entries, which may be flagged or have a late count. This is a call's last step: if it fails, the object
 * is as it was. */
GrB_Info container_write(Scope *scope, Container *container, const Entries *entries);
/* The same, for entries of other dimensions. */
GrB_Info container_reshape(Scope *scope, Container *container, const Entries *entries);
/* The same, for entries of another type too. */
GrB_Info container_replace(Scope *scope, Container *container, const Entries *entries);

typedef struct {
    Container *container; /* NULL for an output that is not wanted */
    Entries entries;
    Store *store; /* for containers_replace's own use */
} NewContents;

/* The same, for a call with several outputs: all are replaced, or none. */
GrB_Info containers_replace(Scope *scope, NewContents *outputs, size_t count);
/* The format in which it would keep these entries: the pinned one, or else dense if its hints ask for that. */
clgb_Format kept_format(const Container *container, clgb_Format pinned, const Entries *entries);
/* Takes a store with the same entries in larger dimensions. Its delta stays. */
GrB_Info container_grow(Scope *scope, Container *container, Store *store);
/* Takes a store of the object's own arrays, once a kernel that changes them is queued. There is no going back. */
GrB_Info container_adopt(Scope *scope, Container *container, Store *store);
/* The same as container_write and container_adopt, for a caller that holds the lock. */
GrB_Info install_entries(Scope *scope, Container *container, Entries entries, clgb_Format format);
/* The same entries as it had below its pending changes, which stay. */
GrB_Info install_under_pending(Scope *scope, Container *container, Entries entries);
GrB_Info adopt_store(Scope *scope, Container *container, Store *store);

Packing packing_of(Container *container);
/* After a write of values that the caller gave, and the library did not compute. */
void note_given_values(Container *container);
GrB_Info container_clear(Scope *scope, Container *container);
GrB_Info container_nvals(Scope *scope, Container *container, GrB_Index *nvals);
GrB_Info container_wait(Scope *scope, Container *container, GrB_WaitMode mode);
GrB_Info container_set_format(Scope *scope, Container *container, clgb_Format format);
GrB_Info container_get_format(Scope *scope, Container *container, clgb_Format *format);

/* ---- Reading (settle.c). Pending changes are always included, and the scope holds what is read. ---- */

/* An object's entries with the least work done: a store in any layout, and for a sparse one perhaps a delta. */
typedef struct {
    Store *base;
    Delta *delta;
    uint64_t count; /* of the entries in the store; or COUNT_UNKNOWN */
} Snapshot;

GrB_Info container_snapshot(Scope *scope, Container *container, Snapshot *snapshot);
/* Its store, if no change or flag lies on top of that; otherwise NULL. It does no work. */
GrB_Info container_plain_store(Scope *scope, Container *container, Store **store);
/* If pending changes are about to join a delta, the store and the delta without them, and a copy of them that the
 * scope holds; otherwise none of those. */
GrB_Info container_peek(Scope *scope, Container *container, Snapshot *before, Pending *pending);
/* With any delta merged. */
GrB_Info container_read_stored(Scope *scope, Container *container, Store **store);
/* The same, but a matrix is always sparse. */
GrB_Info container_read(Scope *scope, Container *container, Store **store);
/* The same, for a caller that only looks entries up, so a vector may stay dense whatever its count. */
GrB_Info container_read_for_look_ups(Scope *scope, Container *container, Store **store);
/* A snapshot in the layout that its format and its history give it, for showing or copying. */
GrB_Info container_snapshot_shown(Scope *scope, Container *container, Snapshot *snapshot);
/* Whether reading all of it would take a merge. */
bool container_has_unmerged(Container *container);
/* At least its entries, and about what a pass over it would visit. It costs nothing. */
uint64_t container_size(Container *container);
/* Its store's entries, without their arrays. Settling it may alter them. */
Entries container_outline(Container *container);
/* As a kernel would take its store. Pending changes may alter that. */
Layout container_layout(Container *container);
static inline bool container_is_dense(Container *container) { return container_layout(container) >= LAYOUT_BITMAP; }
/* Whether this many more changes could wait beside its store. */
bool container_has_room(Container *container, uint64_t changes);
