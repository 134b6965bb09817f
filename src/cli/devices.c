#include "cli.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double gibibytes(uint64_t bytes) { return (double)bytes / (1 << 30); }

static void print_skipped(void) {
    enum { MOST = 16 };
    static clgb_SkippedDevice skipped[MOST];
    size_t count;
    check(clgb_Device_list_skipped(skipped, MOST, &count));
    for (const clgb_SkippedDevice *s = skipped; s < skipped + MOST && s < skipped + count; s++)
        printf("%s\n  %s is skipped: %s\n    %s\n", s->device.platform, s->device.name, s->reason, s->device.version);
}

static void print_verdict(const char *operation, const char *problem) {
    printf("%-28s%s\n", operation, problem ? problem : "right");
    fflush(stdout);
}

void run_check(const Arguments *arguments) {
    (void)arguments;
    clgb_DeviceInfo device;
    size_t work_group;
    setenv("CLGB_SELF_CHECK", "0", 1); /* the short one would refuse the device before this one could say why */
    check(GrB_init(GrB_NONBLOCKING));
    check(clgb_Context_describe(NULL, &device, &work_group, NULL));
    printf("clgb " CLGB_VERSION "\n%s: %s\n%s, driver %s, work-group size %zu\n\n", device.platform, device.name,
           device.version, device.driver, work_group);
    check(clgb_Context_check(NULL, print_verdict));
    puts("\nall right");
}

void run_devices(const Arguments *arguments) {
    (void)arguments;
    size_t count;
    print_skipped();
    check(clgb_Device_list(NULL, 0, &count));
    const size_t capacity = count;
    clgb_DeviceInfo *devices = allocate(capacity, sizeof *devices);
    check(clgb_Device_list(devices, capacity, &count));
    for (size_t i = 0; i < count && i < capacity; i++) {
        const clgb_DeviceInfo *device = &devices[i];
        if (i == 0 || strcmp(device->platform, devices[i - 1].platform) != 0) printf("%s\n", device->platform);
        printf("  %s (%s)%s\n", device->name, device->is_gpu ? "Gpu" : "Cpu",
               device->is_default ? ", the default" : "");
        printf("    %s, driver %s\n", device->version, device->driver);
        printf("    %" PRIu32 " compute units, work-groups up to %zu, %" PRIu64 " KiB of local memory\n",
               device->compute_units, device->max_work_group, device->local_memory_bytes >> 10);
        printf("    %.1f GiB of memory, buffers up to %.1f GiB\n", gibibytes(device->memory_bytes),
               gibibytes(device->max_buffer_bytes));
        printf("    fp64: %s, 64-bit atomics: %s\n", device->has_fp64 ? "yes" : "no",
               device->has_int64_atomics ? "yes" : "no");
    }
    free(devices);

    const char *chosen = getenv("CLGB_CONTEXT");
    if (!chosen || !*chosen) return;
    clgb_DeviceInfo device;
    size_t work_group;
    check(GrB_init(GrB_BLOCKING));
    check(clgb_Context_describe(NULL, &device, &work_group, NULL));
    printf("CLGB_CONTEXT (%s) chooses %s at work-group size %zu\n", chosen, device.name, work_group);
}
