#include "question.h"

#include <math.h>
#include <stdlib.h>

static void make_undirected(Question *q, unsigned traits, GrB_BinaryOp lightest) {
    GrB_Matrix *A = &q->graph.file.A;
    if (!(traits & SUMMED_WEIGHTS && q->graph.file.has_weights)) {
        check(GrB_eWiseAdd(*A, NULL, NULL, lightest, *A, *A, GrB_DESC_T1));
        return;
    }
    GrB_Matrix S;
    check(clgb_undirected(&S, *A));
    GrB_free(A);
    *A = S;
}

Question ask(const Arguments *arguments, const char *name, unsigned traits) {
    static const char *const formats[] = {"text", "csv", "json", "graphalytics", NULL};
    Question q = {.arguments = arguments, .name = name};
    q.format = (Format)word_option("--format", arguments->format, formats);
    q.top = whole_option("--top", arguments->top, 1, INT64_MAX, 0);
    q.real = start_library(traits & NEVER_WAITS ? GrB_BLOCKING : GrB_NONBLOCKING);
    if (traits & GIVES_REALS && q.real == GrB_FP32) note_single_precision();

    clgb_GraphFile file = file_options(arguments);
    file.ignores_weights = !(traits & (LIGHTEST_WEIGHTS | SUMMED_WEIGHTS));
    file.type = file.ignores_weights ? GrB_BOOL : q.real;
    const GrB_BinaryOp lightest = operator_named("min", file.type);
    if (traits & LIGHTEST_WEIGHTS) file.dup = lightest;
    q.graph = read_graph(arguments, arguments->operands[0], file);
    if (traits & TELLS_OF_WEIGHTS && file.ignores_weights && q.graph.file.has_weights && !arguments->unweighted)
        fprintf(stderr, "%s ignored the weights%s\n", name, traits & CAN_WEIGH ? "; --weighted uses them" : "");
    if (arguments->weighted && !q.graph.file.has_weights)
        fputs("the file has no weights, so each edge counts as 1\n", stderr);

    step_begin(name);
    const Shape shape = shape_of(q.graph.file.A);
    if (arguments->undirected && !q.graph.file.is_undirected && shape.nrows == shape.ncols)
        make_undirected(&q, traits, lightest);
    q.A = q.graph.file.A;
    q.n = shape.nrows;
    return q;
}

Column column_of(const char *heading, Meaning meaning, GrB_Vector v) {
    GrB_Index size;
    GrB_Index count;
    check(GrB_Vector_size(&size, v));
    check(GrB_Vector_nvals(&count, v));
    GrB_Index *places = allocate(count, sizeof *places);
    double *values = allocate(size, sizeof *values);
    check(GrB_Vector_extractTuples(places, values, &count, v));
    for (GrB_Index place = size; place-- > 0;)
        values[place] = count > 0 && places[count - 1] == place ? values[--count] : NAN;
    free(places);
    GrB_free(&v);
    return (Column){heading, meaning, values};
}

Column all_vertices(const Question *q) {
    double *rows = allocate(q->n, sizeof *rows);
    for (GrB_Index row = 0; row < q->n; row++) rows[row] = (double)row;
    return (Column){"vertex", VERTICES, rows};
}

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

void answer(Question *q, Column *columns, size_t count, GrB_Index lines, Ranking ranking) {
    Output output;
    step_end("ran %s, compiling included,", q->name);
    Ranked *ranked = q->top && ranking != IN_ORDER ? rank_lines(&columns[count - 1], ranking, &lines) : NULL;
    if (q->top && q->top < lines) lines = q->top;
    output_open(&output, q->arguments->output);
    for (size_t i = 0; q->format == AS_CSV && i < count && columns[i].heading; i++)
        fprintf(output.stream, "%s%c", columns[i].heading, i + 1 < count && columns[i + 1].heading ? ',' : '\n');
    if (q->format == AS_JSON) fputc('[', output.stream);
    for (GrB_Index k = 0; k < lines; k++) {
        if (q->format == AS_JSON && k) fputc(',', output.stream);
        print_line(output.stream, q, columns, count, ranked ? ranked[k].line : k);
    }
    if (q->format == AS_JSON) fputs("\n]\n", output.stream);
    output_close(&output);
    free(ranked);
    for (size_t i = 0; i < count; i++) free(columns[i].values);
    clgb_Graph_free(&q->graph.file);
}

void answer_for_each(Question *q, Column column, Ranking ranking) {
    answer(q, (Column[]){all_vertices(q), column}, 2, q->n, ranking);
}
