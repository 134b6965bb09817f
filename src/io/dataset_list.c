#include "runtime/config_file.h"

#include <stdlib.h>
#include <string.h>

static GrB_Info datasets_read(Scope *scope, char ***names, size_t *count, const char *path) {
    REQUIRE(names && count, "an output");
    *names = NULL;
    *count = 0;
    REQUIRE(path, "the path");
    Line *lines;
    size_t line_count;
    TRY(config_file_read(scope, path, &lines, &line_count));
    char **list = calloc(line_count + 1, sizeof *list);
    if (!list) return OUT_OF_HOST_MEMORY();
    for (size_t i = 0; i < line_count; i++) {
        list[i] = strdup(lines[i].text);
        if (!list[i]) {
            clgb_Datasets_free(&list, i);
            return OUT_OF_HOST_MEMORY();
        }
    }
    *names = list;
    *count = line_count;
    return GrB_SUCCESS;
}

GrB_Info clgb_Datasets_read(char ***names, size_t *count, const char *path) {
    OPEN_SCOPE(__func__);
    return scope_close(&scope, datasets_read(&scope, names, count, path));
}

GrB_Info clgb_Datasets_free(char ***names, size_t count) {
    if (!names || !*names) return GrB_SUCCESS;
    for (size_t i = 0; i < count; i++) free((*names)[i]);
    free(*names);
    *names = NULL;
    return GrB_SUCCESS;
}
