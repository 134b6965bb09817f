/* clgb is one process. */
#include "cli.h"

#include <stdlib.h>

void begin_program(void) {}

void open_library(GrB_Mode mode) { check(GrB_init(mode)); }

void abandon_output(void) { clgb_File_abandon_all(); }

void leave(int status, const char *message) {
    if (message) fprintf(stderr, "%s: %s\n", program.name, message);
    GrB_finalize();
    exit(status);
}
