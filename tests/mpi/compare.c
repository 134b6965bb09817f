#include "compare.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_ENTRIES = 4096 };

clgb_Team team;
int rank, ranks;
unsigned seed;
static const char *property = "";
static uint64_t state;

void insist_at(bool holds, const char *what, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: rank %d of %d, %s, seed %u: %s\nthe last error: %s\n", file, line, rank, ranks, property,
            seed, what, clgb_last_error());
    MPI_Abort(MPI_COMM_WORLD, 1);
    abort();
}

void start_case(const char *name, unsigned its_seed) {
    property = name;
    state = seed = its_seed;
}

uint64_t draw(uint64_t limit) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (state >> 33) % limit;
}

typedef union {
    int64_t whole;
    double real;
} Value;

static Value draw_value(GrB_Type type) {
    return type == GrB_FP64 ? (Value){.real = (double)draw(50) / 7} : (Value){.whole = (int64_t)draw(9)};
}

Pair draw_pair(GrB_Type type, GrB_Index nrows, GrB_Index ncols) {
    static GrB_Index rows[2][MOST_ENTRIES];
    static GrB_Index cols[2][MOST_ENTRIES];
    static Value values[2][MOST_ENTRIES];
    const GrB_BinaryOp plus = type == GrB_FP64 ? GrB_PLUS_FP64 : GrB_PLUS_INT64;
    const bool is_mesh = nrows > LONGEST_SIDE;
    const GrB_Index count = is_mesh ? 3 * nrows : seed % 7 == 6 ? 0 : 1 + draw(3 * (nrows + ncols));
    const GrB_Index giant = draw(nrows);
    GrB_Index own = 0;
    Pair pair;
    for (GrB_Index k = 0; k < count; k++) {
        rows[0][k] = rows[1][own] = seed % 3 == 1 && draw(8) ? giant : draw(nrows);
        cols[0][k] = cols[1][own] = draw(ncols);
        if (is_mesh) { /* a ring's edges, so that ranks share few */
            rows[0][k] = rows[1][own] = k / 3 % nrows;
            cols[0][k] = cols[1][own] = (k / 3 + k % 3) % ncols;
        }
        values[0][k] = values[1][own] = draw_value(type);
        own += draw((uint64_t)ranks) == (uint64_t)rank;
    }
    OK(clgb_Matrix_upload(
        &pair.whole, &(clgb_Arrays){type, GrB_UINT64, GrB_COO_FORMAT, nrows, ncols, count, rows[0], cols[0], values[0]},
        plus));
    OK(clgb_DMatrix_build(&pair.spread, type, nrows, ncols, rows[1], cols[1], values[1], own, plus, team));
    OK(clgb_DMatrix_describe(&pair.info, pair.spread));
    return pair;
}

void free_pair(Pair *pair) {
    GrB_free(&pair->whole);
    OK(clgb_DMatrix_free(&pair->spread));
}

GrB_Vector draw_vector(GrB_Type type, GrB_Index size, uint64_t one_in) {
    static GrB_Index positions[MOST_ENTRIES];
    static Value values[MOST_ENTRIES];
    GrB_Index count = 0;
    GrB_Vector v;
    for (GrB_Index i = 0; i < size; i++) {
        positions[count] = i;
        values[count] = draw_value(type);
        count += draw(one_in) == 0;
    }
    OK(GrB_Vector_new(&v, type, size));
    OK(type == GrB_FP64 ? GrB_Vector_build_FP64(v, positions, &values->real, count, NULL)
                        : GrB_Vector_build_INT64(v, positions, &values->whole, count, NULL));
    return v;
}

GrB_Vector part_of(GrB_Vector whole, GrB_Index first, GrB_Index size) {
    GrB_Type type;
    GrB_Vector part;
    OK(GxB_Vector_type(&type, whole));
    OK(GrB_Vector_new(&part, type, size));
    if (size) OK(GrB_extract(part, NULL, NULL, whole, ((GrB_Index[]){first, first + size - 1}), GxB_RANGE, NULL));
    return part;
}

typedef struct {
    GrB_Index count, rows[MOST_ENTRIES], cols[MOST_ENTRIES];
    double values[MOST_ENTRIES];
    GrB_Type type;
} Listing;

static Listing got, expected;

static void compare_listings(GrB_Index shift, GrB_Index first, GrB_Index size) {
    GrB_Index k = 0;
    INSIST(got.type == expected.type);
    for (GrB_Index at = 0; at < expected.count; at++) {
        if (expected.rows[at] - first >= size) continue;
        INSIST(k < got.count && got.rows[k] + shift == expected.rows[at] && got.cols[k] == expected.cols[at]);
        INSIST(fabs(got.values[k] - expected.values[at]) <=
               (got.type == GrB_FP64 ? 1e-12 * (1 + fabs(got.values[k])) : 0));
        k++;
    }
    INSIST(k == got.count);
}

static void list_vector(Listing *listing, GrB_Vector v) {
    *listing = (Listing){.count = MOST_ENTRIES};
    OK(GxB_Vector_type(&listing->type, v));
    OK(GrB_Vector_extractTuples(listing->rows, listing->values, &listing->count, v));
    GrB_free(&v);
}

static void list_matrix(Listing *listing, GrB_Matrix M) {
    listing->count = MOST_ENTRIES;
    OK(GxB_Matrix_type(&listing->type, M));
    OK(GrB_Matrix_extractTuples(listing->rows, listing->cols, listing->values, &listing->count, M));
    GrB_free(&M);
}

void compare_vectors(GrB_Vector part, GrB_Vector whole, GrB_Index first) {
    GrB_Index size;
    OK(GrB_Vector_size(&size, part));
    list_vector(&got, part);
    list_vector(&expected, whole);
    compare_listings(first, first, size);
}

void compare_matrices(clgb_DMatrix spread, GrB_Matrix whole) {
    clgb_DMatrixInfo info;
    GrB_Matrix part;
    OK(clgb_DMatrix_describe(&info, spread));
    OK(clgb_DMatrix_part(&part, spread));
    OK(clgb_DMatrix_free(&spread));
    list_matrix(&got, part);
    list_matrix(&expected, whole);
    INSIST(info.nvals == expected.count);
    compare_listings(0, info.first_row, info.own_rows);
}
