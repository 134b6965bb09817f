/* A recipe names a benchmark matrix: KIND-SIZE[,SETTING=NUMBER]..., or several such parts joined by "+". */
#pragma once

#include "io/batch.h"

typedef enum {
    SETTING_SEED,
    SETTING_AT,      /* the row and column of the part's first vertex */
    SETTING_EDGES,   /* drawn at random */
    SETTING_SPREAD,  /* the scale of an edge's distance from the diagonal */
    SETTING_POWER,   /* of the uniform number that picks a popular vertex */
    SETTING_COLUMNS, /* where they are not as many as the rows */
    SETTING_BLOCK,   /* unknowns at a node */
    SETTINGS
} Setting;

typedef struct Kind Kind;

/* A part is made in steps that do not depend on each other: one for each vertex, or for each edge. */
typedef struct {
    const Kind *kind;
    uint64_t size, settings[SETTINGS]; /* 0 for a setting that the recipe leaves out, until the kind has measured it */
    uint64_t nrows, ncols, steps, most_per_step;
} Part;

typedef struct {
    const Part *part;
    GrB_Type type;
    Batch *batch;
} Output;

struct Kind {
    const char *name;
    uint64_t largest_size;
    unsigned settings;           /* a bit for each that it takes, besides the seed and the place */
    void (*measure)(Part *part); /* gives the settings their defaults, and fills in the rest */
    void (*step)(const Output *out, uint64_t number);
};

/* The last has no name. */
extern const Kind matrix_kinds[];

/* The scope holds the parts. */
GrB_Info parse_recipe(Scope *scope, const char *recipe, Part **parts, size_t *count);
