/* clgb convert and clgb generate */
#include "cli.h"

#include <stdlib.h>
#include <string.h>

void run_convert(const Arguments *arguments) {
    const GrB_Type type = type_named(arguments->type);
    start_library(GrB_BLOCKING);
    Graph input = read_matrix(arguments, arguments->operands[0], type);
    if (can_spread(&input))
        spread_out(&input, 1);
    else
        fputs("Matrix Market has no room for these vertices, so its rows stand for them in sorted order, as `clgb wcc` "
              "lists them\n",
              stderr);
    write_matrix(input.file.A, arguments->operands[1]);
    clgb_Graph_free(&input.file);
}

void run_generate(const Arguments *arguments) {
    const GrB_Type type = type_named(arguments->type ? arguments->type : "fp32");
    const char *const *words = arguments->operands;
    const size_t room = strlen(words[0]) + strlen(words[1]) + sizeof "-";
    char *recipe = allocate(room, 1);
    snprintf(recipe, room, words[2] ? "%s-%s" : "%s", words[0], words[1]);
    start_library(GrB_BLOCKING);
    step_begin("generating");
    GrB_Matrix A;
    const GrB_Info info = clgb_Matrix_generate(&A, type, recipe);
    if (info == GrB_INVALID_VALUE || info == GrB_DOMAIN_MISMATCH) quit(EXIT_USAGE, "%s", last_failure());
    check(info);
    step_end("generated %s", recipe);
    write_matrix(A, words[2] ? words[2] : words[1]);
    GrB_free(&A);
    free(recipe);
}
