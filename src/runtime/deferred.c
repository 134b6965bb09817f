#include "runtime/deferred.h"

#include "runtime/loss.h"
#include "runtime/opencl.h"

#include <stdlib.h>

bool may_defer(clgb_Context context) { return context->fuses && library_mode() == GrB_NONBLOCKING; }

void recipes_lock(clgb_Context context) { pthread_mutex_lock(&context->device->recipe_lock); }
void recipes_unlock(clgb_Context context) { pthread_mutex_unlock(&context->device->recipe_lock); }

void *recipe_new(const Scope *scope, size_t size, void (*destroy)(void *recipe)) {
    Recipe *recipe = shared_new(size, destroy);
    if (recipe) recipe->context = scope->context; /* which the holders of its outputs keep alive */
    return recipe;
}

static void deferred_destroy(void *object) {
    Buffer *buffer = object;
    if (buffer->recipe) {
        pthread_mutex_lock(&buffer->device->recipe_lock);
        Recipe *recipe = buffer->recipe;
        for (size_t which = 0; recipe && which < RECIPE_OUTPUTS; which++)
            if (recipe->outputs[which] == buffer) recipe->outputs[which] = NULL;
        release(recipe);
        pthread_mutex_unlock(&buffer->device->recipe_lock);
    }
    release(buffer->backing);
    free(buffer);
}

GrB_Info recipe_output(Scope *scope, Recipe *recipe, size_t which, uint64_t count, size_t item_size, Buffer **result) {
    TRY(check_buffer_size(scope->context->device, count, item_size));
    Buffer *buffer = scope_new(scope, sizeof *buffer, deferred_destroy);
    if (!buffer) return GrB_OUT_OF_MEMORY;
    buffer->device = scope->context->device;
    buffer->recipe = retain(recipe);
    *result = recipe->outputs[which] = buffer;
    return GrB_SUCCESS;
}

void recipe_fulfil(Recipe *recipe, size_t which, Buffer *made, bool is_lost) {
    Buffer *buffer = recipe->outputs[which];
    if (!buffer) return;
    buffer->backing = retain(made->backing ? made->backing : made);
    buffer->memory = made->memory;
    buffer->serial = made->serial;
    buffer->ticket = is_lost ? TICKET_LOST : latest_ticket(recipe->context);
    recipe->outputs[which] = NULL;
    buffer->recipe = NULL; /* last, since other threads look at it without the lock */
    release(recipe);
}

Recipe *recipe_of(const Buffer *buffer) { return buffer ? buffer->recipe : NULL; }

static GrB_Info advance(const Buffer *buffer) {
    Recipe *recipe = retain(buffer->recipe);
    if (!recipe) return GrB_SUCCESS;
    OPEN_SCOPE(NULL);
    scope.context = recipe->context;
    const GrB_Info info = scope_close(&scope, recipe->advance(&scope, recipe));
    release(recipe);
    return info;
}

/* A store's ticket is from before its deferred work was queued, so that work has a ticket of its own. */
GrB_Info buffer_force(const Buffer *buffer) {
    while (recipe_of(buffer)) {
        pthread_mutex_lock(&buffer->device->recipe_lock);
        const GrB_Info info = advance(buffer);
        pthread_mutex_unlock(&buffer->device->recipe_lock);
        TRY(info);
    }
    return buffer && buffer->backing ? check_device_ticket(buffer->device, buffer->ticket, "an operand") : GrB_SUCCESS;
}

void hold_as_input(Buffer *buffer) {
    if (retain(buffer)) buffer->recipe_holds++;
}

void release_as_input(Buffer *buffer) {
    if (buffer) buffer->recipe_holds--;
    release(buffer);
}

size_t holds_as_input(const Buffer *buffer) { return buffer->recipe_holds; }
