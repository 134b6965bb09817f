#include "cli.h"

#include <stdlib.h>
#include <string.h>

void output_open(Output *output, const char *path) {
    *output = (Output){.stream = stdout, .path = path && strcmp(path, "-") != 0 ? path : NULL};
    if (output->path) output->stream = open_memstream(&output->bytes, &output->length);
    if (!output->stream) quit(EXIT_FAILED, "out of memory for %s", path);
}

void output_close(Output *output) {
    if (!output->path) return;
    if (ferror(output->stream) | fclose(output->stream)) quit(EXIT_FAILED, "out of memory for %s", output->path);
    const GrB_Info info = clgb_File_write(output->path, output->bytes, output->length);
    free(output->bytes);
    check(info);
}

void write_matrix(GrB_Matrix A, const char *path) {
    step_begin("writing");
    check(clgb_Matrix_write(A, path));
    step_end("wrote %s (%" PRIu64 " entries)", path, shape_of(A).nvals);
}
