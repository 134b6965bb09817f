#include "io/market_header.h"

#include "io/number.h"

#include <string.h>
#include <strings.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Takes the next word if it is one of `words`, in any case, and returns which; or -1. */
static int take_word(const char **cursor, const char *const *words) {
    *cursor = skip_blanks(*cursor);
    const size_t length = strcspn(*cursor, " \t\r\n");
    for (int i = 0; words[i]; i++)
        if (strlen(words[i]) == length && strncasecmp(*cursor, words[i], length) == 0) {
            *cursor += length;
            return i;
        }
    return -1;
}

static GrB_Info unexpected(const char *cursor, const char *expected) {
    if (*cursor == '\n') return BAD("the banner ends where it should say %s", expected);
    return BAD("the banner says \"%.*s\" where it should say %s", quoted_length(cursor, ' '), cursor, expected);
}

static bool take_signature(const char **cursor) {
    const size_t signs = strspn(*cursor, "%");
    *cursor += signs;
    return signs > 0 && take_word(cursor, WORDS("MatrixMarket")) == 0;
}

bool is_market_banner(const char *line) { return take_signature(&line); }

static GrB_Info parse_banner(const char *cursor, MarketHeader *header) {
    if (!take_signature(&cursor))
        return BAD("a Matrix Market file begins like \"%%%%MatrixMarket matrix coordinate real general\", and this one "
                   "does not");
    if (take_word(&cursor, WORDS("matrix")) < 0) return unexpected(cursor, "matrix");
    const int format = take_word(&cursor, WORDS("coordinate", "array"));
    if (format < 0) return unexpected(cursor, "coordinate or array");
    static const MarketField fields[] = {FIELD_REAL,    FIELD_REAL,    FIELD_REAL,   FIELD_INTEGER,
                                         FIELD_INTEGER, FIELD_PATTERN, FIELD_COMPLEX};
    const int field =
        take_word(&cursor, WORDS("real", "double", "float", "integer", "unsigned-integer", "pattern", "complex"));
    if (field < 0) return unexpected(cursor, "real, integer, pattern or complex");
    const int symmetry = take_word(&cursor, WORDS("general", "symmetric", "skew-symmetric", "hermitian"));
    if (symmetry < 0) return unexpected(cursor, "general, symmetric, skew-symmetric or hermitian");
    cursor = skip_blanks(cursor);
    if (*cursor != '\n') return BAD("the banner goes on after its five words");
    *header = (MarketHeader){.is_array = format == 1, .field = fields[field], .symmetry = (MarketSymmetry)symmetry};
    if (header->field == FIELD_PATTERN && (header->is_array || header->symmetry == SYMMETRY_SKEW))
        return BAD("a pattern file has no values, so it can be neither an array nor skew-symmetric");
    return GrB_SUCCESS;
}

static GrB_Info count_array_values(MarketHeader *header) {
    const GrB_Index n = header->ncols;
    const GrB_Index other = header->symmetry == SYMMETRY_GENERAL ? header->nrows
                            : header->symmetry == SYMMETRY_SKEW  ? n - 1
                                                                 : n + 1;
    if (__builtin_mul_overflow(n, other, &header->count)) return BAD("an array of this size has over 2^64 values");
    if (header->symmetry != SYMMETRY_GENERAL) header->count /= 2;
    return GrB_SUCCESS;
}

static GrB_Info parse_sizes(const char *cursor, MarketHeader *header) {
    const char *expected = header->is_array ? "rows and columns" : "rows, columns and entries";
    uint64_t *const sizes[] = {&header->nrows, &header->ncols, &header->count};
    for (size_t i = 0; i < (header->is_array ? 2U : 3U); i++) {
        const char *word = cursor;
        const NumberStatus status = parse_unsigned(&cursor, sizes[i]);
        if (*word == '\n') return BAD("the size line is too short; it must give %s", expected);
        if (status == NUMBER_MISSING || !ends_word(*cursor)) return NOT_A_NUMBER(word, ' ', "a size");
        if (status == NUMBER_TOO_LARGE || (i < 2 && *sizes[i] > GrB_INDEX_MAX + 1))
            return BAD("the size %.*s is over the limit of 2^60", quoted_length(word, ' '), word);
        cursor = skip_blanks(cursor);
    }
    if (*cursor != '\n' && *cursor != '%') return BAD("the size line is too long; it must give only %s", expected);
    if (header->symmetry != SYMMETRY_GENERAL && header->nrows != header->ncols)
        return BAD("a symmetric matrix must be square, but this one is %" PRIu64 " x %" PRIu64, header->nrows,
                   header->ncols);
    return header->is_array ? count_array_values(header) : GrB_SUCCESS;
}

GrB_Info market_read_header(Source *source, MarketHeader *header) {
    for (bool has_banner = false;;) {
        const char *line;
        TRY(source_line(source, &line));
        if (!line)
            return BAD("%s %s", source->path, has_banner ? "ends before the line with the matrix's size" : "is empty");
        const char *cursor = skip_blanks(line);
        if (*cursor == '\n' || (has_banner && *cursor == '%')) continue;
        TRY(failed_at(source, source->at.lines,
                      has_banner ? parse_sizes(cursor, header) : parse_banner(cursor, header)));
        header->size_line = source->at.lines;
        if (has_banner) return GrB_SUCCESS;
        has_banner = true;
    }
}
