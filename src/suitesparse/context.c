/* GxB_init, and contexts of hints. */
#include "io/fields/field.h"
#include "runtime/allocator.h"

GrB_Info GxB_init(GrB_Mode mode, void *(*user_malloc)(size_t), void *(*user_calloc)(size_t, size_t),
                  void *(*user_realloc)(void *, size_t), void (*user_free)(void *)) {
    if (!user_malloc || !user_free) return FAIL(GrB_NULL_POINTER, "%s: malloc or free is NULL", __func__);
    return library_start(__func__, mode, NULL, &(Allocator){user_malloc, user_calloc, user_realloc, user_free});
}

static _Thread_local GxB_Context engaged; /* NULL for GxB_CONTEXT_WORLD */

GrB_Info GxB_Context_new(GxB_Context *context) {
    if (!context) return FAIL(GrB_NULL_POINTER, "%s: the output is NULL", __func__);
    *context = malloc(sizeof **context);
    if (!*context) return error_in(__func__, OUT_OF_HOST_MEMORY());
    const struct clgb_Hints_opaque *world = GxB_CONTEXT_WORLD;
    **context = (struct clgb_Hints_opaque){{.is_users = true}, world->threads, world->gpu, world->chunk};
    return GrB_SUCCESS;
}

GrB_Info GxB_Context_free(GxB_Context *object) {
    if (object && *object == engaged) engaged = NULL;
    if (object && object_free(*object)) *object = NULL;
    return GrB_SUCCESS;
}

GrB_Info GxB_Context_engage(GxB_Context context) {
    if (!context) return FAIL(GrB_NULL_POINTER, "%s: the context is NULL", __func__);
    engaged = context == GxB_CONTEXT_WORLD ? NULL : context;
    return GrB_SUCCESS;
}

GrB_Info GxB_Context_disengage(GxB_Context context) {
    if (context && context != GxB_CONTEXT_WORLD && engaged && context != engaged)
        return FAIL(GrB_INVALID_VALUE, "%s: this thread has engaged another context", __func__);
    engaged = NULL;
    return GrB_SUCCESS;
}
