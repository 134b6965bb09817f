/* The hints of matrices and vectors. A scalar has a vector's defaults. */
#include "io/fields/field.h"
#include "storage/outward_form.h"

static GrB_Info read_form(Scope *scope, Object *object, int field, Field *value) {
    Container *container = container_as(scope, object, object->rank == RANK_MATRIX ? RANK_MATRIX : RANK_VECTOR, false);
    int32_t format = 0;
    bool iso = false;
    TRY(field == GxB_ISO ? container_is_iso(scope, container, &iso)
                         : container_hinted_format(scope, container, &format));
    *value = field == GxB_SPARSITY_STATUS ? integer_field(format) : flag_field(iso || format == GxB_HYPERSPARSE);
    return GrB_SUCCESS;
}

GrB_Info collection_field_read(Scope *scope, Object *object, int field, Field *value) {
    const Hints hints = object->rank == RANK_SCALAR ? hints_for(1, 1) : ((const Container *)object)->hints;
    switch (field) {
    case GrB_STORAGE_ORIENTATION_HINT:
    case GxB_FORMAT: *value = integer_field(hints.by_col); break;
    case GxB_SPARSITY_CONTROL: *value = integer_field(hints.control); break;
    case GxB_HYPER_SWITCH: *value = real_field(hints.hyper_switch); break;
    case GxB_BITMAP_SWITCH: *value = real_field(hints.bitmap_switch); break;
    case GxB_IS_READONLY: *value = flag_field(false); break;
    case GxB_SPARSITY_STATUS:
    case GxB_IS_HYPER:
    case GxB_ISO: return read_form(scope, object, field, value);
    default: return no_such_field(field);
    }
    return GrB_SUCCESS;
}

GrB_Info collection_field_write(Object *object, int field, Field value) {
    Container *container = object->rank == RANK_SCALAR ? NULL : (Container *)object;
    Hints hints = container ? container->hints : hints_for(1, 1);
    const int32_t formats = (int32_t)(value.number & GxB_ANY_SPARSITY);
    switch (field) {
    case GrB_STORAGE_ORIENTATION_HINT:
    case GxB_FORMAT: TRY(choose_orientation(field, value.number, &hints.by_col)); break;
    case GxB_SPARSITY_CONTROL: hints.control = formats ? formats : GxB_AUTO_SPARSITY; break;
    case GxB_HYPER_SWITCH: hints.hyper_switch = value.real; break;
    case GxB_BITMAP_SWITCH: hints.bitmap_switch = value.real; break;
    default: return read_only(field);
    }
    if (!container) return GrB_SUCCESS;
    hints.by_col |= object->rank == RANK_VECTOR;
    container->hints = hints;
    container->packing.format = 0;
    return GrB_SUCCESS;
}
