/* Graphs from files as people have them: tables with headers and names, and the formats of the public collections. */
#ifndef CLGRAPHBLAS_FILES_H
#define CLGRAPHBLAS_FILES_H

#include "clgraphblas.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Gives up to `room` bytes, and sets `length` to 0 only at the end. It reports a failure by returning clgb_fail's
 * result. It may be called on another thread, but never on two at once. */
typedef GrB_Info (*clgb_ReadFunction)(void *state, void *bytes, size_t room, size_t *length);

/* Text, gzipped or not. */
typedef struct {
    const char *name;       /* for messages, and for its extension */
    clgb_ReadFunction read; /* NULL opens the file of that name; "-" is standard input */
    void *state;
    uint64_t size; /* how many bytes `read` will give, for the progress listener; 0 if that is not known */
} clgb_Input;

typedef enum { CLGB_ANY_FILE, CLGB_MARKET_FILE, CLGB_EDGES_FILE, CLGB_DIMACS_FILE, CLGB_METIS_FILE } clgb_FileFormat;

enum { CLGB_NO_HEADER = -1 };

/* A field that is 0 or NULL is left to the reader. Its messages name the fields by clgb's flags. */
typedef struct {
    clgb_Input input;
    clgb_Input vertex_list; /* of more vertices, in its first column. Otherwise NAME.v, if it is beside NAME.e */
    clgb_FileFormat format; /* --input-format */
    GrB_Type type;          /* otherwise the file's own */
    GrB_BinaryOp dup;       /* combines the weights of an edge that is listed again; otherwise they are added */
    bool ignores_weights;   /* every edge is 1, whatever the file has for its weight */
    bool is_matrix; /* and no graph: it keeps an array's zeros, and both sides of a bipartite list count from 1 */

    /* For edge lists: */
    const char *columns; /* --columns: "SOURCE,TARGET" or "SOURCE,TARGET,WEIGHT", by heading or by number from 1 */
    int64_t header;      /* --header: its line, from 1, or CLGB_NO_HEADER */
    char separator;      /* --separator; a space stands for any blanks */
    char decimal;        /* --decimal: '.' or ','. The other one may then group thousands */
    bool has_names;      /* --names: even a number is a name */

    /* Of processes that each read a part of a sparse Matrix Market file, or of an edge list of numbers: which this is,
     * from 0, and how many there are. */
    uint32_t share, shares;
} clgb_GraphFile;

/* The rows are the file's vertices in rising order; for names, that of strcmp. If there are neither `numbers` nor
 * `names`, the vertex of row i is i + 1. */
typedef struct {
    GrB_Matrix A;
    uint64_t *numbers;
    char **names;                    /* in UTF-8. Those of a bipartite list are left:1, left:2, ..., right:1, ... */
    bool is_signed;                  /* some of the numbers are negative, so all are int64_t */
    bool has_weights, is_undirected; /* as the file says */
    clgb_FileFormat format;
    size_t columns; /* of an edge list */
    char *notes;    /* lines for the user, on what was taken and what was passed over; perhaps none */
    /* What a share of a Matrix Market file cannot check by itself: */
    struct {
        uint64_t entries, promised; /* its lines of data, and the header's count for the file */
        bool has_lower, has_upper;  /* a symmetric file's entries below and above the diagonal */
    } share;
} clgb_Graph;

/* Reads a graph. What is ambiguous gives GrB_INVALID_VALUE, with the line and the option that settles it. */
GrB_Info clgb_Graph_load(clgb_Graph *graph, const clgb_GraphFile *file);
/* Frees all that it holds. Set `A` to NULL first to keep the matrix. */
GrB_Info clgb_Graph_free(clgb_Graph *graph);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
