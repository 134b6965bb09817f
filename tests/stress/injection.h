/* Stands between the library and the C library and OpenCL, through the linker's --wrap: fails the calls that it is told
 * to, and counts what has been acquired and not given back. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    FAULT_ONCE,    /* one allocation or OpenCL call fails */
    FAULT_LASTING, /* and so does each after it */
    FAULT_LATE     /* a launch seems to work, but nothing runs until a wait has reported the failure */
} FaultKind;

typedef struct {
    const char *call; /* the first that failed; NULL if none did */
    bool is_retried;  /* the library should have made room and tried it again */
    bool lost_work;   /* a wait or a flush failed */
    uint64_t calls;   /* that could have failed */
} FaultReport;

/* `position` counts from 0. */
void fault_arm(FaultKind kind, uint64_t position);
/* A late fault that no wait has met yet stays for the next. */
FaultReport fault_disarm(void);

/* Whether devices that are found from now on offer buffers in host memory, as NVIDIA's do. */
void imitate_host_memory(bool does);

int64_t live_host_blocks(void);
int64_t live_opencl_objects(void);
/* Those whose latest launch had been followed by no clFinish or blocking read. */
uint64_t kernels_released_early(void);
