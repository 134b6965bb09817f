/* GrB_get, GrB_set, GrB_error and GrB_wait, on every kind of object. */
#include "support/harness.h"

#define ASSERT_NUMBER(object, field, expected)                                                                         \
    do {                                                                                                               \
        int32_t number;                                                                                                \
        OK(GrB_get(object, &number, field));                                                                           \
        assert_int_equal(number, expected);                                                                            \
    } while (0)

#define ASSERT_TEXT(object, field, expected)                                                                           \
    do {                                                                                                               \
        char text[GxB_MAX_NAME_LEN];                                                                                   \
        size_t room;                                                                                                   \
        OK(GrB_get(object, &room, field));                                                                             \
        OK(GrB_get(object, text, field));                                                                              \
        assert_string_equal(text, expected);                                                                           \
        assert_int_equal(room, strlen(expected) + 1);                                                                  \
    } while (0)

TEST(the_library_describes_itself) {
    ASSERT_TEXT(GrB_GLOBAL, GrB_NAME, "clGraphBLAS");
    ASSERT_NUMBER(GrB_GLOBAL, GrB_API_VER_MAJOR, 2);
    ASSERT_NUMBER(GrB_GLOBAL, GrB_API_VER_MINOR, 1);
    ASSERT_NUMBER(GrB_GLOBAL, GrB_BLOCKING_MODE, GrB_NONBLOCKING);
    OK(GrB_set(GrB_GLOBAL, GrB_COLMAJOR, GrB_STORAGE_ORIENTATION_HINT));
    ASSERT_NUMBER(GrB_GLOBAL, GrB_STORAGE_ORIENTATION_HINT, GrB_COLMAJOR);
    OK(GrB_set(GrB_GLOBAL, GrB_ROWMAJOR, GrB_STORAGE_ORIENTATION_HINT));
    FAILS(GrB_set(GrB_GLOBAL, GrB_BLOCKING, GrB_BLOCKING_MODE), GrB_INVALID_VALUE, "only be read");
    FAILS(GrB_set(GrB_GLOBAL, "mine", GrB_NAME), GrB_INVALID_VALUE, "cannot be changed");
}

TEST(predefined_objects_have_their_names_and_types) {
    int32_t unused;
    size_t size;
    ASSERT_TEXT(GrB_BOOL, GrB_NAME, "GrB_BOOL");
    ASSERT_TEXT(GrB_LOR, GrB_NAME, "GrB_LOR");
    ASSERT_TEXT(GrB_TRIL, GrB_NAME, "GrB_TRIL");
    ASSERT_TEXT(GrB_DESC_RSCT1, GrB_NAME, "GrB_DESC_RSCT1");
    ASSERT_TEXT(GrB_MAX_MONOID_FP32, GrB_NAME, "GrB_MAX_MONOID_FP32");
    ASSERT_TEXT(GrB_MIN_PLUS_SEMIRING_INT8, GrB_INP1_TYPE_STRING, "GrB_INT8");
    ASSERT_NUMBER(GrB_LT_UINT16, GrB_INP0_TYPE_CODE, GrB_UINT16_CODE);
    ASSERT_NUMBER(GrB_LT_UINT16, GrB_OUTP_TYPE_CODE, GrB_BOOL_CODE);
    ASSERT_NUMBER(GrB_DESC_RSCT1, GrB_MASK_FIELD, GrB_COMP_STRUCTURE);
    OK(GrB_get(GrB_FP64, &size, GrB_SIZE));
    assert_int_equal(size, 8);
    assert_int_equal(GrB_get(GrB_TRIL, &unused, GrB_INP0_TYPE_CODE), GrB_NO_VALUE);
    assert_int_equal(GrB_get(GrB_ABS_FP32, &unused, GrB_INP1_TYPE_CODE), GrB_NO_VALUE);
    FAILS(GrB_get(GrB_FP64, &unused, GrB_NAME), GrB_INVALID_VALUE, "a string");
    FAILS(GrB_get(GrB_FP64, (void *)&size, GrB_SIZE), GrB_INVALID_VALUE, "not bytes");
    FAILS(GrB_get(GrB_FP64, &unused, GrB_OUTP_FIELD), GrB_INVALID_VALUE, "no field 0");
    FAILS(GrB_get((GrB_Matrix)NULL, &unused, GrB_EL_TYPE_CODE), GrB_NULL_POINTER, "the object");
}

static void first(void *z, const void *x, const void *y) {
    (void)y;
    memcpy(z, x, 4);
}

TEST(users_objects_take_names_and_say_where_they_run) {
    GrB_Type type;
    GrB_BinaryOp ops[2];
    GrB_Monoid monoid;
    GrB_Semiring semiring;
    GrB_Vector v;
    const char *message;
    OK(GrB_Type_new(&type, 4));
    OK(GrB_Vector_new(&v, type, 3));
    ASSERT_TEXT(type, GrB_NAME, "");
    OK(GrB_set(type, "Colour", GrB_NAME));
    FAILS(GrB_set(type, "Color", GrB_NAME), GrB_ALREADY_SET, "Colour");
    OK(GrB_error(&message, type));
    assert_string_equal(message, clgb_last_error());
    ASSERT_TEXT(v, GrB_EL_TYPE_STRING, "Colour");
    ASSERT_NUMBER(v, GrB_EL_TYPE_CODE, GrB_UDT_CODE);
    OK(GrB_set(v, "once", GrB_NAME));
    OK(GrB_set(v, "twice", GrB_NAME));
    ASSERT_TEXT(v, GrB_NAME, "twice");

    OK(GrB_BinaryOp_new(&ops[0], first, type, type, type));
    OK(GxB_BinaryOp_new(&ops[1], first, type, type, type, "first",
                        "void first(void *z, const void *x, const void *y) { memcpy(z, x, 4); }"));
    OK(GxB_Monoid_terminal_new(&monoid, ops[0], "none", "last"));
    OK(GrB_Semiring_new(&semiring, monoid, ops[1]));
    ASSERT_NUMBER(ops[0], CLGB_RUNS_ON_HOST, true);
    ASSERT_NUMBER(ops[1], CLGB_RUNS_ON_HOST, false);
    ASSERT_NUMBER(semiring, CLGB_RUNS_ON_HOST, true);
    OK(GrB_wait(semiring, GrB_MATERIALIZE));
    FAILS(GrB_wait(monoid, (GrB_WaitMode)5), GrB_INVALID_VALUE, "GrB_WaitMode");
    GrB_free(&semiring);
    GrB_free(&monoid);
    GrB_free(&ops[1]);
    GrB_free(&ops[0]);
    GrB_free(&v);
    GrB_free(&type);
}

TEST(a_descriptor_is_set_through_numbers_or_scalars) {
    GrB_Descriptor desc;
    GrB_Scalar s;
    GrB_Desc_Value value;
    OK(GrB_Descriptor_new(&desc));
    OK(GrB_Scalar_new(&s, GrB_INT8));
    FAILS(GrB_set(desc, s, GrB_INP1_FIELD), GrB_EMPTY_OBJECT, "no value");
    OK(GrB_set(desc, GrB_TRAN, GrB_INP0_FIELD));
    OK(GrB_get(desc, s, GrB_INP0_FIELD));
    OK(GrB_set(desc, s, GrB_INP1_FIELD));
    FAILS(GrB_set(desc, s, GrB_OUTP_FIELD), GrB_INVALID_VALUE, "value 3");
    OK(GrB_get(desc, (int32_t *)&value, GrB_INP1_FIELD));
    assert_int_equal(value, GrB_TRAN);
    ASSERT_NUMBER(desc, GrB_OUTP_FIELD, GrB_DEFAULT);
    ASSERT_NUMBER(desc, CLGB_DIRECTION, GrB_DEFAULT);
    OK(GrB_set(desc, CLGB_PULL, CLGB_DIRECTION));
    FAILS(GrB_set(desc, GrB_TRAN, CLGB_DIRECTION), GrB_INVALID_VALUE, "value 3");
    ASSERT_NUMBER(desc, CLGB_DIRECTION, CLGB_PULL);
    OK(GrB_set(desc, 40, CLGB_PRODUCTS_AHEAD));
    FAILS(GrB_set(desc, -1, CLGB_PRODUCTS_AHEAD), GrB_INVALID_VALUE, "value -1");
    ASSERT_NUMBER(desc, CLGB_PRODUCTS_AHEAD, 40);
    GrB_free(&s);
    GrB_free(&desc);
}

RUN_TESTS(T(the_library_describes_itself), T(predefined_objects_have_their_names_and_types),
          T(users_objects_take_names_and_say_where_they_run), T(a_descriptor_is_set_through_numbers_or_scalars))
