/* Between rows and the vertices of the user's file. */
#include "cli.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

const char *vertex_at(const Graph *graph, GrB_Index row, char room[NUMBER_ROOM]) {
    const clgb_Graph *file = &graph->file;
    if (file->names) return file->names[row];
    snprintf(room, NUMBER_ROOM, file->is_signed ? "%" PRId64 : "%" PRIu64,
             file->numbers ? file->numbers[row] : row + graph->first);
    return room;
}

static int compare_unsigned(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}
static int compare_signed(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}
static int compare_names(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

/* A file may have written 12 as 12.0. */
bool parse_number(const char *text, bool is_signed, uint64_t *number) {
    char *end;
    errno = 0;
    *number = is_signed ? (uint64_t)strtoll(text, &end, 10) : strtoull(text, &end, 10);
    if (end == text || errno || (!is_signed && strchr(text, '-'))) return false;
    return !*(*end == '.' ? end + 1 + strspn(end + 1, "0") : end);
}

bool find_vertex(const Graph *graph, GrB_Index count, const char *vertex, GrB_Index *row) {
    const clgb_Graph *file = &graph->file;
    uint64_t number;
    if (file->names) {
        char *const *found = bsearch(&vertex, file->names, count, sizeof vertex, compare_names);
        *row = found ? (GrB_Index)(found - file->names) : 0;
        while (*row < count && strcmp(file->names[*row], vertex) != 0) ++*row; /* left:10 comes after left:9 */
        return *row < count;
    }
    if (!parse_number(vertex, file->is_signed, &number)) return false;
    if (!file->numbers) return (*row = number - graph->first) < count;
    const uint64_t *found =
        bsearch(&number, file->numbers, count, sizeof number, file->is_signed ? compare_signed : compare_unsigned);
    if (found) *row = (GrB_Index)(found - file->numbers);
    return found != NULL;
}

static void print_quoted(FILE *stream, const char *prefix, const char *name, Format format) {
    fprintf(stream, "\"%s", prefix);
    for (; *name; name++) {
        if (format == AS_JSON && (*name == '"' || *name == '\\' || *name == '\t')) fputc('\\', stream);
        if (format != AS_JSON && *name == '"') fputc('"', stream);
        fputc(format == AS_JSON && *name == '\t' ? 't' : *name, stream);
    }
    fputc('"', stream);
}

/* A spreadsheet would run it as a formula, or read it as a number and change it. */
static bool needs_apostrophe(const char *name) {
    char *end;
    name += strspn(name, " ");
    if (strchr("=+-@\t", *name)) return true;
    return strchr("0123456789.", *name) && (strtod(name, &end), !*end);
}

void print_vertex(FILE *stream, const Graph *graph, GrB_Index row, Format format) {
    char room[NUMBER_ROOM];
    const char *vertex = vertex_at(graph, row, room);
    const bool is_name = graph->file.names != NULL;
    if (is_name && format == AS_CSV && needs_apostrophe(vertex))
        print_quoted(stream, "'", vertex, format);
    else if (is_name && (format == AS_JSON || strpbrk(vertex, " \t\",;|") || strchr("#%{", *vertex)))
        print_quoted(stream, "", vertex, format);
    else
        fputs(vertex, stream);
}
