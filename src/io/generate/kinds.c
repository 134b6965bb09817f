/* The kinds of benchmark matrix; docs/benchmarks.md describes them. Every random choice is a hash of where it is made,
 * so the threads do not matter. */
#include "io/generate/recipe.h"
#include "runtime/program.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { EDGES_PER_VERTEX = 16, HUBS = 8, WIRES_PER_ROW = 3 };

typedef enum {
    STREAM_VALUES = 1,
    STREAM_ROAD,
    STREAM_RMAT,
    STREAM_UNIFORM,
    STREAM_SHUFFLE,
    STREAM_EDGES,
    STREAM_HUBS,
    STREAMS
} Stream;

static uint64_t hash(uint64_t stream, uint64_t first, uint64_t second) {
    return mix_bits(mix_bits(first * 0x9e3779b97f4a7c15U + stream) + second);
}

static uint64_t setting(const Output *out, Setting which) { return out->part->settings[which]; }

static uint64_t draw(const Output *out, Stream stream, uint64_t first, uint64_t second) {
    return hash(setting(out, SETTING_SEED) * STREAMS + stream, first, second);
}

static double fraction(uint64_t bits) { return (double)(bits >> 41) / (1 << 23); } /* exact in FP32, with 0.5 added */

/* One of an edge's numbers in [0, 1). */
static double uniform(const Output *out, uint64_t edge, uint64_t which) {
    return ldexp((double)(draw(out, STREAM_EDGES, edge, which) >> 11), -53);
}

/* By the Box-Muller transform, from the edge's numbers 1 and 2. */
static double normal(const Output *out, uint64_t edge) {
    return sqrt(-2 * log(1 - uniform(out, edge, 1))) * cos(2 * M_PI * uniform(out, edge, 2));
}

/* n * u^power, for the edge's number `which`. */
static uint64_t skewed(const Output *out, uint64_t edge, uint64_t which, double power) {
    return (uint64_t)((double)out->part->ncols * pow(uniform(out, edge, which), power));
}

/* The column at `distance` spreads from the diagonal. It may lie outside the matrix. */
static uint64_t near(const Output *out, uint64_t row, double distance) {
    const double offset = distance * (double)setting(out, SETTING_SPREAD);
    return fabs(offset) < (double)out->part->ncols ? row + (uint64_t)llround(offset) : UINT64_MAX;
}

/* Drops what lies outside the part. A position always gets the same value, so repeats agree. */
static void emit(const Output *out, uint64_t row, uint64_t col) {
    if (row >= out->part->nrows || col >= out->part->ncols) return;
    row += setting(out, SETTING_AT);
    col += setting(out, SETTING_AT);
    FileValue value = {.number.real = 0.5 + fraction(hash(STREAM_VALUES, row, col))};
    if (out->type == &type_FP32) memcpy(&value, &(const float){(float)value.number.real}, sizeof(float));
    batch_add(out->batch, row, col, &value);
}

static void emit_both_ways(const Output *out, uint64_t from, uint64_t to) {
    emit(out, from, to);
    emit(out, to, from);
}

/* ---- Grids ---- */

/* Joins a node to those that are at most `farthest` steps along the axes away, with a full block for each. */
static void stencil(const Output *out, uint64_t node, int farthest, uint64_t layers, uint64_t block) {
    const uint64_t n = out->part->size;
    for (int step = 0; step < 27; step++) {
        const int dz = step / 9 - 1;
        const int dy = step / 3 % 3 - 1;
        const int dx = step % 3 - 1;
        const uint64_t x = node % n + (uint64_t)dx;
        const uint64_t y = node / n % n + (uint64_t)dy;
        const uint64_t z = node / n / n + (uint64_t)dz;
        if (abs(dx) + abs(dy) + abs(dz) > farthest || x >= n || y >= n || z >= layers) continue;
        for (uint64_t k = 0; k < block * block; k++)
            emit(out, node * block + k / block, ((z * n + y) * n + x) * block + k % block);
    }
}

static void stencil27(const Output *out, uint64_t node) { stencil(out, node, 3, out->part->size, 1); }
static void stencil7(const Output *out, uint64_t node) { stencil(out, node, 1, out->part->size, 1); }
static void poisson(const Output *out, uint64_t node) { stencil(out, node, 1, 1, 1); }
static void fem(const Output *out, uint64_t node) {
    stencil(out, node, 3, out->part->size, setting(out, SETTING_BLOCK));
}

static void road(const Output *out, uint64_t vertex) {
    const uint64_t n = out->part->size;
    const uint64_t neighbours[] = {vertex - n, vertex - 1, vertex + 1, vertex + n};
    const bool exists[] = {vertex >= n, vertex % n > 0, vertex % n < n - 1, vertex / n < n - 1};
    for (size_t i = 0; i < 4; i++)
        if (exists[i] &&
            fraction(draw(out, STREAM_ROAD, smaller(vertex, neighbours[i]), larger(vertex, neighbours[i]))) < 0.62)
            emit(out, vertex, neighbours[i]);
}

/* ---- Graphs of 2^size vertices ---- */

/* A permutation of 0 .. 2^scale - 1: each step can be undone. */
static uint64_t shuffle(const Output *out, uint64_t vertex) {
    const uint64_t scale = out->part->size;
    for (uint64_t round = 0; round < 4; round++) {
        vertex = vertex * (draw(out, STREAM_SHUFFLE, round, 0) | 1) + draw(out, STREAM_SHUFFLE, round, 1);
        vertex &= ~(UINT64_MAX << scale);
        vertex ^= vertex >> (scale + 1) / 2;
    }
    return vertex;
}

/* R-MAT. Each level picks a quadrant with probabilities 0.57, 0.19, 0.19 and 0.05, from 16 random bits. */
static void rmat_edge(const Output *out, uint64_t edge, void (*emit_edge)(const Output *, uint64_t, uint64_t)) {
    enum { A = 65536 * 57 / 100, AB = 65536 * 76 / 100, ABC = 65536 * 95 / 100 };
    uint64_t row = 0;
    uint64_t col = 0;
    uint64_t bits = 0;
    for (uint64_t level = 0; level < out->part->size; level++, bits >>= 16) {
        if (level % 4 == 0) bits = draw(out, STREAM_RMAT, edge, level);
        const uint16_t choice = (uint16_t)bits;
        row = 2 * row + (choice >= AB);
        col = 2 * col + (uint64_t)((choice >= A) ^ (choice >= AB) ^ (choice >= ABC));
    }
    emit_edge(out, shuffle(out, row), shuffle(out, col));
}

static void rmat(const Output *out, uint64_t edge) { rmat_edge(out, edge, emit_both_ways); }
static void rmatdir(const Output *out, uint64_t edge) { rmat_edge(out, edge, emit); }

static void uranddir(const Output *out, uint64_t edge) {
    const uint64_t row = edge % out->part->nrows;
    emit(out, row, draw(out, STREAM_UNIFORM, row, edge / out->part->nrows) >> (64 - out->part->size));
}

static void diagonal(const Output *out, uint64_t vertex) { emit(out, vertex, vertex); }
static void onerow(const Output *out, uint64_t vertex) { emit(out, 0, vertex); }

/* ---- Graphs of any number of vertices ---- */

static void unstructured(const Output *out, uint64_t edge) {
    const uint64_t row = skewed(out, edge, 0, 1);
    emit_both_ways(out, row, near(out, row, normal(out, edge)));
}

static void social(const Output *out, uint64_t edge) {
    const double power = (double)setting(out, SETTING_POWER);
    emit_both_ways(out, skewed(out, edge, 0, power), skewed(out, edge, 1, power));
}

/* The two primes scatter the busy pages and the popular ones. */
static void web(const Output *out, uint64_t edge) {
    const uint64_t n = out->part->size;
    const uint64_t row = skewed(out, edge, 0, 1.5) * 7919 % n;
    const bool stays_on_site = uniform(out, edge, 3) < 0.8;
    emit(out, row,
         stays_on_site ? near(out, row, normal(out, edge))
                       : skewed(out, edge, 4, (double)setting(out, SETTING_POWER)) * 104729 % n);
}

/* The wires, at a Cauchy offset, come first; and then the edges of the hubs. */
static void circuit(const Output *out, uint64_t edge) {
    const uint64_t n = out->part->size;
    if (edge < WIRES_PER_ROW * n)
        emit_both_ways(out, edge % n, near(out, edge % n, tan(M_PI * (uniform(out, edge, 0) - 0.5))));
    else
        emit_both_ways(out, draw(out, STREAM_HUBS, edge % HUBS, 0) % n, skewed(out, edge, 0, 1));
}

static void wide(const Output *out, uint64_t edge) { emit(out, edge % out->part->nrows, skewed(out, edge, 0, 1)); }

/* ---- Sizes ---- */

static uint64_t given_or(Part *part, Setting which, uint64_t usual) {
    if (!part->settings[which]) part->settings[which] = usual;
    return part->settings[which];
}

static void square(Part *part, uint64_t n, uint64_t steps, uint64_t most_per_step) {
    part->nrows = part->ncols = n;
    part->steps = steps;
    part->most_per_step = most_per_step;
}

static uint64_t plane(const Part *part) { return part->size * part->size; }
static uint64_t cube(const Part *part) { return plane(part) * part->size; }
static uint64_t power_of_two(const Part *part) { return (uint64_t)1 << part->size; }

static void measure_stencil27(Part *part) { square(part, cube(part), cube(part), 27); }
static void measure_stencil7(Part *part) { square(part, cube(part), cube(part), 7); }
static void measure_plane(Part *part) { square(part, plane(part), plane(part), 5); }

static void measure_fem(Part *part) {
    const uint64_t block = given_or(part, SETTING_BLOCK, 3);
    square(part, cube(part) * block, cube(part), 27 * block * block);
}

static void measure_graph(Part *part, uint64_t edges_per_vertex, uint64_t most_per_edge) {
    const uint64_t n = power_of_two(part);
    square(part, n, given_or(part, SETTING_EDGES, edges_per_vertex * n), most_per_edge);
}

static void measure_undirected(Part *part) { measure_graph(part, EDGES_PER_VERTEX, 2); }
static void measure_directed(Part *part) { measure_graph(part, EDGES_PER_VERTEX, 1); }
static void measure_directed8(Part *part) { measure_graph(part, 8, 1); }
static void measure_line(Part *part) { square(part, power_of_two(part), power_of_two(part), 1); }

static void measure_unstructured(Part *part) {
    given_or(part, SETTING_SPREAD, 3000);
    square(part, part->size, given_or(part, SETTING_EDGES, 7 * part->size), 2);
}

static void measure_social(Part *part) {
    given_or(part, SETTING_POWER, 3);
    square(part, part->size, given_or(part, SETTING_EDGES, 20 * part->size / 3), 2);
}

static void measure_web(Part *part) {
    given_or(part, SETTING_SPREAD, 200);
    given_or(part, SETTING_POWER, 6);
    square(part, part->size, given_or(part, SETTING_EDGES, 25 * part->size / 2), 1);
}

static void measure_circuit(Part *part) {
    given_or(part, SETTING_SPREAD, 20);
    square(part, part->size, WIRES_PER_ROW * part->size + given_or(part, SETTING_EDGES, part->size), 2);
}

static void measure_wide(Part *part) {
    square(part, part->size, given_or(part, SETTING_EDGES, 2800 * part->size), 1);
    part->ncols = given_or(part, SETTING_COLUMNS, 1000000);
}

#define TAKES(name) (1U << SETTING_##name)

const Kind matrix_kinds[] = {
    {"stencil27", 1024, 0, measure_stencil27, stencil27},
    {"stencil7", 1024, 0, measure_stencil7, stencil7},
    {"fem", 512, TAKES(BLOCK), measure_fem, fem},
    {"poisson", 32768, 0, measure_plane, poisson},
    {"road", 32768, 0, measure_plane, road},
    {"rmat", 30, TAKES(EDGES), measure_undirected, rmat},
    {"rmatdir", 30, TAKES(EDGES), measure_directed, rmatdir},
    {"uranddir", 30, TAKES(EDGES), measure_directed, uranddir},
    {"uranddir8", 30, 0, measure_directed8, uranddir},
    {"diagonal", 30, 0, measure_line, diagonal},
    {"onerow", 30, 0, measure_line, onerow},
    {"unstructured", 1U << 30, TAKES(EDGES) | TAKES(SPREAD), measure_unstructured, unstructured},
    {"social", 1U << 30, TAKES(EDGES) | TAKES(POWER), measure_social, social},
    {"web", 1U << 30, TAKES(EDGES) | TAKES(SPREAD) | TAKES(POWER), measure_web, web},
    {"circuit", 1U << 30, TAKES(EDGES) | TAKES(SPREAD), measure_circuit, circuit},
    {"wide", 1U << 30, TAKES(EDGES) | TAKES(COLUMNS), measure_wide, wide},
    {0},
};
