/* Rank 0 speaks for all. */
#include "job.h"

#include "cli/commands.h"

#include <stdlib.h>

const Program program = {
    "clgb-mpi", "Graph algorithms on the devices of many processes. Start it with mpirun.",
    "An input is a sparse Matrix Market file or an edge list of numbers, gzipped or not; or a folder of them."};
const Command commands[] = {BFS_COMMAND, SSSP_COMMAND, PAGERANK_COMMAND, WCC_COMMAND, TRIANGLES_COMMAND, {0}};

clgb_Team team;
int rank, ranks;

void begin_program(void) {
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &(int){0});
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    check(clgb_Team_new(&team, MPI_COMM_WORLD));
    clgb_Team_begin(team);
    if (rank > 0 && !(freopen("/dev/null", "w", stdout) && freopen("/dev/null", "w", stderr)))
        quit(EXIT_FAILED, "cannot open /dev/null");
}

void open_library(GrB_Mode mode) { check(clgb_Team_init(team, mode)); }

void abandon_output(void) { clgb_Team_abandon_write(); }

void check_team(void) { check(clgb_Team_agree(team)); }

void leave(int status, const char *message) {
    const GrB_Info own = message ? clgb_fail(GrB_INVALID_VALUE, "%s", message) : GrB_SUCCESS;
    const bool has_failed = (team ? clgb_Team_end(team, own) : own) != GrB_SUCCESS;
    if (has_failed) fprintf(stderr, "%s: %s\n", program.name, status == EXIT_USAGE ? message : last_failure());
    GrB_finalize();
    clgb_Team_free(&team);
    MPI_Finalize();
    exit(has_failed && !status ? EXIT_FAILED : status);
}

void output_open(Output *output, const char *path) {
    *output = (Output){.path = path ? path : "-"};
    output->stream = open_memstream(&output->bytes, &output->length);
    if (!output->stream) quit(EXIT_FAILED, "out of memory for the output");
}

void output_close(Output *output) {
    if (ferror(output->stream) | fclose(output->stream)) quit(EXIT_FAILED, "out of memory for the output");
    const GrB_Info info = clgb_Team_write(output->path, output->bytes, output->length, team);
    free(output->bytes);
    check(info);
}
