/* A table of answers, ranked and printed. */
#include "question.h"

#include <math.h>
#include <stdlib.h>

static void print_value(FILE *stream, const Question *q, Meaning meaning, double value) {
    const bool is_real = meaning == REAL_NUMBERS;
    const char *const nothing[] = {[AS_TEXT] = "infinity",
                                   [AS_CSV] = "",
                                   [AS_JSON] = "null",
                                   [AS_GRAPHALYTICS] = is_real ? "Infinity" : "9223372036854775807"};
    if (!isfinite(value))
        fputs(nothing[q->format], stream);
    else if (meaning == VERTICES)
        print_vertex(stream, &q->graph, (GrB_Index)value, q->format);
    else if (is_real && q->format == AS_GRAPHALYTICS)
        fprintf(stream, "%.15e", value);
    else if (is_real) /* enough digits for every whole number that the type holds exactly */
        fprintf(stream, "%.*g", q->real == GrB_FP64 ? 16 : 8, value);
    else
        fprintf(stream, "%" PRIu64, (uint64_t)value);
}

static void print_line(FILE *stream, const Question *q, const Column *columns, size_t count, GrB_Index line) {
    for (size_t i = 0; i < count && columns[i].heading; i++) {
        if (q->format == AS_JSON)
            fprintf(stream, "%s\"%s\": ", i ? ", " : "\n  {", columns[i].heading);
        else if (i)
            fputc(q->format == AS_CSV ? ',' : ' ', stream);
        print_value(stream, q, columns[i].meaning, columns[i].values[line]);
    }
    fputc(q->format == AS_JSON ? '}' : '\n', stream);
}

typedef struct {
    double key;
    GrB_Index line;
} Ranked;

static int compare_ranked(const void *a, const void *b) {
    const Ranked *x = a;
    const Ranked *y = b;
    return x->key != y->key ? (x->key > y->key) - (x->key < y->key) : (x->line > y->line) - (x->line < y->line);
}

/* A line with no value is left out. */
static Ranked *rank_lines(const Column *column, Ranking ranking, GrB_Index *lines) {
    Ranked *ranked = allocate(*lines, sizeof *ranked);
    GrB_Index count = 0;
    for (GrB_Index line = 0; line < *lines; line++)
        if (!isnan(column->values[line]))
            ranked[count++] = (Ranked){ranking == HIGHEST_FIRST ? -column->values[line] : column->values[line], line};
    qsort(ranked, *lines = count, sizeof *ranked, compare_ranked);
    return ranked;
}

void keep_top(Table *table, Ranking ranking, uint64_t top) {
    Ranked *ranked = ranking == IN_ORDER ? NULL : rank_lines(&table->columns[table->count - 1], ranking, &table->lines);
    if (top < table->lines) table->lines = top;
    for (Column *column = table->columns; ranked && column < table->columns + table->count; column++) {
        double *values = allocate(table->lines, sizeof *values);
        for (GrB_Index k = 0; k < table->lines; k++) values[k] = column->values[ranked[k].line];
        free(column->values);
        column->values = values;
    }
    free(ranked);
}

void print_table(FILE *stream, const Question *q, Table table, GrB_Index lines_before, bool is_last) {
    const Column *columns = table.columns;
    for (size_t i = 0; q->is_leader && q->format == AS_CSV && i < table.count && columns[i].heading; i++)
        fprintf(stream, "%s%c", columns[i].heading, i + 1 < table.count && columns[i + 1].heading ? ',' : '\n');
    if (q->is_leader && q->format == AS_JSON) fputc('[', stream);
    for (GrB_Index line = 0; line < table.lines; line++) {
        if (q->format == AS_JSON && lines_before + line > 0) fputc(',', stream);
        print_line(stream, q, columns, table.count, line);
    }
    if (is_last && q->format == AS_JSON) fputs("\n]\n", stream);
}
