#include "runtime/trace.h"

#include "runtime/opencl.h"
#include "runtime/replacement.h"

#include <time.h>

enum { DEVICE_TRACK = 0, BACKLOG = 1024 };

/* A command whose times the device has yet to give. */
typedef struct {
    cl_event event;
    const char *category, *name;
    uint64_t queued, amount;
} Command;

atomic_bool tracing;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards the rest */
static FILE *file;
static uint64_t origin;
static Command backlog[BACKLOG];
static size_t oldest, newest;

uint64_t trace_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

/* In whole numbers, since a locale may write a decimal comma. */
static void write_event(const char *category, const char *name, unsigned track, uint64_t start, uint64_t length,
                        uint64_t amount) {
    start -= smaller(start, origin);
    fprintf(file,
            ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":%u,\"cat\":\"%s\",\"name\":\"%s\",\"ts\":%" PRIu64 ".%03" PRIu64
            ",\"dur\":%" PRIu64 ".%03" PRIu64 ",\"args\":{\"amount\":%" PRIu64 "}}",
            track, category, name, start / 1000, start % 1000, length / 1000, length % 1000, amount);
}

static cl_ulong device_time(cl_event event, cl_profiling_info moment) {
    cl_ulong time = 0;
    clGetEventProfilingInfo(event, moment, sizeof time, &time, NULL);
    return time;
}

/* Writes the commands that have finished, and waits for others until at most `left` remain. */
static void write_commands(size_t left) {
    for (; oldest < newest; oldest++) {
        const Command *command = &backlog[oldest % BACKLOG];
        cl_int status = CL_COMPLETE;
        clGetEventInfo(command->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
        if (status > CL_COMPLETE && newest - oldest <= left) return;
        clWaitForEvents(1, &command->event);
        const cl_ulong start = device_time(command->event, CL_PROFILING_COMMAND_START);
        const cl_ulong waited = start - smaller(start, device_time(command->event, CL_PROFILING_COMMAND_QUEUED));
        const cl_ulong end = larger(start, device_time(command->event, CL_PROFILING_COMMAND_END));
        write_event(command->category, command->name, DEVICE_TRACK, command->queued + waited, end - start,
                    command->amount);
        clReleaseEvent(command->event);
    }
}

GrB_Info trace_open(void) {
    const char *path = getenv("CLGB_TRACE");
    if (!path || !*path) return GrB_SUCCESS;
    pthread_mutex_lock(&lock);
    if (!file && (file = fopen(path, clgb_File_is_stream(path) ? "a" : "w"))) {
        fprintf(file, "[{\"ph\":\"M\",\"pid\":1,\"tid\":%d,\"name\":\"thread_name\",\"args\":{\"name\":\"device\"}}",
                DEVICE_TRACK);
        origin = trace_clock();
    }
    tracing = file != NULL;
    const GrB_Info info = file ? GrB_SUCCESS : cannot_write(path);
    pthread_mutex_unlock(&lock);
    return error_in("CLGB_TRACE", info);
}

GrB_Info trace_close(void) {
    bool failed = false;
    pthread_mutex_lock(&lock);
    if (file) {
        write_commands(0);
        fputs("]\n", file);
        failed = ferror(file) | fclose(file);
    }
    file = NULL;
    tracing = false;
    pthread_mutex_unlock(&lock);
    return failed ? cannot_write("the file that CLGB_TRACE names") : GrB_SUCCESS;
}

void trace_record(const char *category, const char *name, uint64_t start, uint64_t amount) {
    static unsigned threads;
    static _Thread_local unsigned track;
    const uint64_t end = trace_clock();
    pthread_mutex_lock(&lock);
    if (!track) track = ++threads;
    if (file) write_event(category, name, track, start, end - start, amount);
    if (file) write_commands(BACKLOG);
    pthread_mutex_unlock(&lock);
}

void trace_command(const char *category, const char *name, uint64_t queued, uint64_t amount, cl_event event) {
    if (!event) return;
    pthread_mutex_lock(&lock);
    if (file && queued) {
        write_commands(BACKLOG - 1);
        backlog[newest++ % BACKLOG] = (Command){event, category, name, queued, amount};
    } else {
        clReleaseEvent(event);
    }
    pthread_mutex_unlock(&lock);
}
