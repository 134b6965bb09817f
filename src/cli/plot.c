/* clgb info --plot: the sparsity pattern beside the distribution of degrees, as SVG. The device does the counting. */
#include "cli.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

enum { PANEL = 384, MOST_CELLS = 128, TOP = 72, LEFT = 24, RIGHT_PANEL = LEFT + PANEL + 88 };

/* How many times each key occurs, by rising key. */
typedef struct {
    GrB_Index length, *keys;
    uint64_t *counts, most;
} Tally;

static Tally tally(GrB_Vector keys, GrB_Index bound) {
    GrB_Index size;
    GrB_Vector counts;
    Tally result = {.most = 1};
    check(GrB_Vector_size(&size, keys));
    GrB_Vector ones = vector_of_ones(GrB_UINT64, size);
    check(GrB_Vector_new(&counts, GrB_UINT64, bound));
    check(clgb_Vector_build_from(counts, keys, ones, GrB_PLUS_UINT64));
    check(GrB_Vector_nvals(&result.length, counts));
    result.keys = allocate(result.length, sizeof *result.keys);
    result.counts = allocate(result.length, sizeof *result.counts);
    check(GrB_Vector_extractTuples(result.keys, result.counts, &result.length, counts));
    for (GrB_Index k = 0; k < result.length; k++)
        if (result.counts[k] > result.most) result.most = result.counts[k];
    GrB_free(&counts);
    GrB_free(&ones);
    return result;
}

static void tally_free(Tally *tally) {
    free(tally->keys);
    free(tally->counts);
}

/* Whatever a file's name holds, it stays text. */
static void print_text(FILE *svg, const char *text) {
    setlocale(LC_CTYPE, "C.UTF-8");
    for (const char *end = text + strlen(text); text < end;) {
        wchar_t character;
        const size_t length = mbrtowc(&character, text, (size_t)(end - text), &(mbstate_t){0});
        const bool is_text = length <= (size_t)(end - text) && iswprint((wint_t)character);
        if (is_text && length == 1 && !strchr("<>&", *text))
            fputc(*text, svg);
        else
            fprintf(svg, "&#%u;", is_text ? (unsigned)character : 0xFFFDU);
        text += is_text ? length : 1;
    }
    setlocale(LC_CTYPE, "C");
}

static void draw_pattern(FILE *svg, GrB_Matrix A) {
    const Shape shape = shape_of(A);
    const GrB_Index longer = shape.nrows > shape.ncols ? shape.nrows : shape.ncols ? shape.ncols : 1;
    const GrB_Index lines = (longer - 1) / MOST_CELLS + 1; /* in a cell, each way */
    const GrB_Index across = (longer - 1) / lines + 1;
    const double side = PANEL / (double)across;
    GrB_Vector rows;
    GrB_Vector cols;
    check(clgb_Matrix_to_vectors(&rows, &cols, NULL, A));
    check(GrB_apply(rows, NULL, NULL, GrB_DIV_UINT64, rows, lines, NULL));
    check(GrB_apply(rows, NULL, NULL, GrB_TIMES_UINT64, rows, across, NULL));
    check(GrB_apply(rows, NULL, GrB_PLUS_UINT64, GrB_DIV_UINT64, cols, lines, NULL));
    Tally cells = tally(rows, across * across);

    fprintf(svg, "<text x='%d' y='%d'>Pattern", LEFT, TOP - 12);
    if (lines > 1) fprintf(svg, ": a cell is %" PRIu64 " x %" PRIu64 ", darker with more entries", lines, lines);
    fprintf(svg,
            "</text>\n<g id='pattern' transform='translate(%d %d) scale(%g)' fill='#1f4e8c' "
            "shape-rendering='crispEdges'>\n",
            LEFT, TOP, side);
    for (GrB_Index k = 0; k < cells.length; k++)
        fprintf(svg, "<rect x='%" PRIu64 "' y='%" PRIu64 "' width='1' height='1' opacity='%.2f'/>\n",
                cells.keys[k] % across, cells.keys[k] / across,
                0.15 + 0.85 * sqrt((double)cells.counts[k] / (double)cells.most));
    fprintf(svg, "</g>\n<rect x='%d' y='%d' width='%g' height='%g' fill='none' stroke='#888'/>\n", LEFT, TOP,
            side * ceil((double)shape.ncols / (double)lines), side * ceil((double)shape.nrows / (double)lines));
    tally_free(&cells);
    GrB_free(&rows);
    GrB_free(&cols);
}

static int decades_for(uint64_t largest) { return largest > 10 ? (int)ceil(log10((double)largest)) : 1; }

static void draw_axes(FILE *svg, int x_decades, int y_decades) {
    for (int power = 0; power <= x_decades; power++)
        fprintf(svg,
                "<path d='M%1$d 0v%2$d' stroke='#ddd'/><text x='%1$d' y='%3$d' text-anchor='middle'>%4$.5g</text>\n",
                PANEL * power / x_decades, PANEL, PANEL + 18, pow(10, power));
    for (int power = 0; power <= y_decades; power++)
        fprintf(svg,
                "<path d='M0 %1$dh%2$d' stroke='#ddd'/><text x='-8' y='%1$d' dy='4' text-anchor='end'>%3$.5g</text>\n",
                PANEL - PANEL * power / y_decades, PANEL, pow(10, power));
    fprintf(svg, "<text x='%d' y='%d' text-anchor='middle'>degree</text>\n", PANEL / 2, PANEL + 36);
}

static void draw_degrees(FILE *svg, const GrB_Vector degrees[2], GrB_Index entries) {
    static const char *const styles[] = {"id='rows' fill='#1f4e8c'", "id='columns' fill='none' stroke='#d9730d'"};
    Tally tallies[2] = {tally(degrees[0], entries + 1), tally(degrees[1], entries + 1)};
    uint64_t highest = 1;
    for (const Tally *t = tallies; t < tallies + 2; t++)
        if (t->length && t->keys[t->length - 1] > highest) highest = t->keys[t->length - 1];
    const int x_decades = decades_for(highest);
    const int y_decades = decades_for(tallies[0].most > tallies[1].most ? tallies[0].most : tallies[1].most);
    fprintf(svg,
            "<g transform='translate(%d %d)'>\n<text y='-12'>How many <tspan fill='#1f4e8c'>rows (dots)</tspan> and "
            "<tspan fill='#d9730d'>columns (rings)</tspan> have each degree</text>\n",
            RIGHT_PANEL, TOP);
    draw_axes(svg, x_decades, y_decades);
    for (int i = 0; i < 2; i++) {
        fprintf(svg, "<g %s>\n", styles[i]);
        for (GrB_Index k = 0; k < tallies[i].length; k++)
            fprintf(svg,
                    "<circle cx='%.1f' cy='%.1f' r='%d'><title>%" PRIu64 " of degree %" PRIu64 "</title></circle>\n",
                    PANEL * log10((double)tallies[i].keys[k]) / x_decades,
                    PANEL - PANEL * log10((double)tallies[i].counts[k]) / y_decades, 2 + 2 * i, tallies[i].counts[k],
                    tallies[i].keys[k]);
        fputs("</g>\n", svg);
        tally_free(&tallies[i]);
    }
    fputs("</g>\n", svg);
}

void write_plot(const char *path, const char *title, GrB_Matrix A, const GrB_Vector degrees[2]) {
    const Shape shape = shape_of(A);
    Output output;
    output_open(&output, path);
    fprintf(output.stream,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n<text x='%d' y='28' font-size='16'>",
            RIGHT_PANEL + PANEL + 40, TOP + PANEL + 52, LEFT);
    print_text(output.stream, title);
    fprintf(output.stream, ": %" PRIu64 " x %" PRIu64 ", %" PRIu64 " entries</text>\n", shape.nrows, shape.ncols,
            shape.nvals);
    draw_pattern(output.stream, A);
    draw_degrees(output.stream, degrees, shape.nvals);
    fputs("</svg>\n", output.stream);
    output_close(&output);
}
