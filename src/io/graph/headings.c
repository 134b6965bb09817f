#include "io/graph/headings.h"

#include "io/number.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { LONGEST = 32 };

/* The earlier a name, the stronger its claim: Gephi's tables have a start and an end in time. */
static const char *const *const usual_names[ROLES] = {
    WORDS("source", "src", "from", "u", "node1", "vertex1", "id1", "v1", "nodea", "origin", "sender", "start"),
    WORDS("target", "dst", "dest", "destination", "tgt", "to", "v", "node2", "vertex2", "id2", "v2", "nodeb",
          "receiver", "recipient", "end"),
    WORDS("weight", "weights", "edgeweight", "w", "wt", "cost", "length", "distance", "value")};

/* Small letters and digits alone, so that "From Node" and from_node are alike. Empty if it is too long. */
static void simplify(Field heading, char word[LONGEST]) {
    size_t length = 0;
    for (size_t i = 0; i < heading.length && length < LONGEST; i++)
        if (isalnum((unsigned char)heading.text[i]) || heading.text[i] & 0x80)
            word[length++] = (char)tolower((unsigned char)heading.text[i]);
    word[length < LONGEST ? length : 0] = '\0';
}

static bool is_among(const char *word, const char *const *words) {
    while (*words && strcmp(word, *words) != 0) words++;
    return *words != NULL;
}

/* Lower is stronger, and SIZE_MAX is none. */
static size_t claim_of(const char *word, Role role) {
    enum { WITH_SUFFIX = 100 };
    const char *const *suffixes =
        role == WEIGHT ? WORDS("m", "km") : WORDS("id", "node", "nodeid", "vertex", "vertexid", "name");
    for (size_t rank = 0; usual_names[role][rank]; rank++) {
        const size_t length = strlen(usual_names[role][rank]);
        if (strncmp(word, usual_names[role][rank], length) != 0) continue;
        if (!word[length]) return rank;
        if (length > 1 && is_among(word + length, suffixes)) return WITH_SUFFIX + rank;
    }
    return SIZE_MAX;
}

Headings read_headings(const char *line, char separator) {
    Headings headings = {.columns = {{NO_COLUMN, NO_COLUMN, NO_COLUMN}}, .count = width_of(line, separator, false)};
    size_t best[ROLES] = {SIZE_MAX, SIZE_MAX, SIZE_MAX};
    bool is_tied[ROLES] = {false};
    Fields fields = fields_of(line, separator, false);
    Field heading;
    for (size_t column = 0; next_field(&fields, &heading); column++) {
        char word[LONGEST];
        simplify(heading, word);
        headings.has_number |= looks_numeric(heading) || is_dictionary(heading);
        for (Role role = SOURCE; role < ROLES; role++) {
            const size_t claim = claim_of(word, role);
            if (claim == SIZE_MAX || claim > best[role]) continue;
            is_tied[role] = claim == best[role];
            best[role] = claim;
            headings.columns.of[role] = column;
        }
    }
    headings.is_doubled = is_tied[SOURCE] || is_tied[TARGET] || is_tied[WEIGHT];
    return headings;
}

bool heads_row_numbers(Field heading) { return heading.length == 0 || is_word(heading, "Unnamed: 0"); }

bool may_head_row_numbers(Field heading) {
    char word[LONGEST];
    simplify(heading, word);
    return is_among(word, WORDS("id", "index", "row", "no", "nr", "edge", "edgeid"));
}

static GrB_Info find_column(Field wanted, const char *header, char separator, size_t *column) {
    char name[256];
    snprintf(name, sizeof name, "%.*s", (int)wanted.length, wanted.text);
    *column = NO_COLUMN;
    Fields fields = fields_of(header ? header : "\n", separator, false);
    Field heading;
    for (size_t i = 0; wanted.length && next_field(&fields, &heading); i++) {
        if (!is_word(heading, name)) continue;
        if (*column != NO_COLUMN) return BAD("two columns are headed \"%s\"; give --columns their numbers", name);
        *column = i;
    }
    if (*column != NO_COLUMN) return GrB_SUCCESS;
    const char *end = name;
    uint64_t number;
    if (parse_unsigned(&end, &number) != NUMBER_OK || *end || number == 0)
        return BAD("--columns names \"%s\", which is neither a heading nor a number from 1", name);
    *column = (size_t)number - 1;
    return GrB_SUCCESS;
}

GrB_Info choose_columns(const char *choice, const char *header, char separator, Columns *columns) {
    char line[1024];
    const bool fits = snprintf(line, sizeof line, "%s\n", choice) < (int)sizeof line;
    const size_t count = fits ? width_of(line, ',', false) : 0;
    if (count != 2 && count != 3) return BAD("--columns takes SOURCE,TARGET or SOURCE,TARGET,WEIGHT");
    columns->of[WEIGHT] = NO_COLUMN;
    for (size_t role = 0; role < count; role++)
        TRY(find_column(field_at(line, ',', role), header, separator, &columns->of[role]));
    return GrB_SUCCESS;
}
