/* Lists every platform and device, then runs one product on each context of a Context.txt. */
#include "check.h"

#include <string.h>

static void list_devices(void) {
    enum { MOST = 64 };
    static clgb_DeviceInfo devices[MOST];
    size_t count;
    check(clgb_Device_list(devices, MOST, &count));
    for (size_t i = 0; i < count && i < MOST; i++) {
        if (i == 0 || strcmp(devices[i].platform, devices[i - 1].platform) != 0)
            printf("platform %s\n", devices[i].platform);
        printf("  %s: %s, %s, work-groups up to %zu\n", devices[i].name, devices[i].is_gpu ? "GPU" : "CPU",
               devices[i].has_fp64 ? "fp64" : "no fp64", devices[i].max_work_group);
    }
}

/* [1 2; 0 3] * [10 100] */
static void multiply_on(clgb_Context context) {
    clgb_DeviceInfo device;
    size_t work_group;
    GrB_Matrix A;
    GrB_Vector x;
    float values[2] = {10, 100};
    GrB_Index count = 2;
    check(clgb_Context_use(context));
    check(clgb_Context_describe(context, &device, &work_group, NULL));
    check(GrB_Matrix_new(&A, GrB_FP32, 2, 2));
    check(GrB_Vector_new(&x, GrB_FP32, 2));
    check(GrB_Matrix_build(A, ((GrB_Index[]){0, 0, 1}), ((GrB_Index[]){0, 1, 1}), ((float[]){1, 2, 3}), 3, NULL));
    check(GrB_Vector_build(x, ((GrB_Index[]){0, 1}), values, 2, NULL));
    check(GrB_mxv(x, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, A, x, NULL));
    check(GrB_Vector_extractTuples(NULL, values, &count, x));
    printf("%s at work-group size %zu: %g %g\n", device.name, work_group, values[0], values[1]);
    GrB_free(&x);
    GrB_free(&A);
}

int main(int argc, char **argv) {
    clgb_Context *contexts;
    size_t count;
    list_devices();
    check(clgb_Context_read(&contexts, &count, argc > 1 ? argv[1] : "configs/Context.txt"));
    check(GrB_init(GrB_NONBLOCKING));
    for (size_t i = 0; i < count; i++) multiply_on(contexts[i]);
    check(clgb_Context_free_all(&contexts, count));
    check(GrB_finalize());
    return 0;
}
