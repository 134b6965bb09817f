/* Buffers that have only a recipe until something uses them. Every launch, read and copy forces its buffers, so the
 * rest of the library need not know. One that is released first never gets memory. */
#pragma once

#include "runtime/buffer.h"
#include "runtime/context.h"

enum { RECIPE_OUTPUTS = 3 };

/* It begins a counted object, which is released only under the lock. */
typedef struct Recipe {
    Shared shared;
    clgb_Context context;
    /* Gets nearer to fulfilling the outputs, and is called again until they are. It is called with the lock
     * held once, may let go of it for a while, and must force no buffer under it that could take long. */
    GrB_Info (*advance)(Scope *scope, struct Recipe *recipe);
    Buffer *outputs[RECIPE_OUTPUTS]; /* NULL once released or fulfilled */
} Recipe;

/* Whether calls in this context may defer their work. */
bool may_defer(clgb_Context context);

/* Makes a buffer's contents, if that is still to do. It accepts NULL. */
GrB_Info buffer_force(const Buffer *buffer);

/* One lock guards all the recipes of a device. The rest of this file needs it. */
void recipes_lock(clgb_Context context);
void recipes_unlock(clgb_Context context);

/* A zeroed recipe of `size` bytes, with one reference; or NULL. */
void *recipe_new(const Scope *scope, size_t size, void (*destroy)(void *recipe));
/* Gives the recipe an output of this size, held by the scope. */
GrB_Info recipe_output(Scope *scope, Recipe *recipe, size_t which, uint64_t count, size_t item_size, Buffer **buffer);
/* Gives an output, if it is still wanted, the memory of a buffer whose work has been queued. The caller must hold the
 * recipe. */
void recipe_fulfil(Recipe *recipe, size_t which, Buffer *made, bool is_lost);
/* NULL if the buffer has been made. */
Recipe *recipe_of(const Buffer *buffer);

/* A recipe's references to its inputs are counted apart. Both accept NULL. */
void hold_as_input(Buffer *buffer);
void release_as_input(Buffer *buffer);
size_t holds_as_input(const Buffer *buffer);
/* Whether anything but recipes can reach it. */
static inline bool is_seen(const Buffer *buffer) { return references_to(buffer) > holds_as_input(buffer); }
