#include "ops/spmv/form.h"

#include <stdlib.h>

static void form_destroy(void *object) {
    Form *form = object;
    release(form->layout);
    release(form->values);
    free(form);
}

GrB_Info form_new(Scope *scope, void *layout, Buffer *values, void **result) {
    Form *form = scope_new(scope, sizeof *form, form_destroy);
    if (!form) return GrB_OUT_OF_MEMORY;
    form->layout = retain(layout);
    form->values = retain(values);
    *result = form;
    return GrB_SUCCESS;
}
