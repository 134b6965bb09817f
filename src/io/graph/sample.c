#include "io/graph/sample.h"

#include "io/blocks.h"
#include "io/market_header.h"
#include "io/number.h"

#include <string.h>

enum { MOST_LINES = 1000, ENOUGH_LINES = 4, MOST_BYTES = 4 << 20 };

static void find_text(const Source *source, SampleLine *line) {
    if (line->text) line->text = source->ahead->data + line->place.offset;
}

static bool may_be_hashtag(const char *line) {
    return line[0] == '#' && !ends_word(line[1]) && !is_digit(line[1]) && line[strcspn(line, ",;\t\n")] != '\n';
}

/* Hashtags show a table's layout only if there is nothing else below its header. */
static void drop_hashtags(Sample *sample) {
    size_t others = 0;
    for (size_t i = 0; i < sample->count; i++) others += !may_be_hashtag(sample->lines[i].text);
    if (others == 1 && !is_digit(*skip_blanks(sample->lines[0].text))) return;
    others = 0;
    for (size_t i = 0; i < sample->count; i++)
        if (!may_be_hashtag(sample->lines[i].text)) sample->lines[others++] = sample->lines[i];
    sample->count = others;
}

GrB_Info take_sample(Scope *scope, Source *source, Sample *sample) {
    *sample = (Sample){.lines = scope_array(scope, MOST_LINES, sizeof *sample->lines), .start = source->at};
    if (!sample->lines) return GrB_OUT_OF_MEMORY;
    bool follows_gap = false;
    while (sample->count < (source->at.offset > MOST_BYTES ? ENOUGH_LINES : MOST_LINES)) {
        SampleLine line = {.place = source->at, .follows_gap = follows_gap};
        TRY(source_line(source, &line.text));
        if ((sample->is_whole = !line.text)) break;
        const char *first = skip_blanks(line.text);
        if ((sample->has_banner = sample->count == 0 && is_market_banner(first))) {
            sample->start = line.place;
            break;
        }
        follows_gap = first[strspn(first, ",;|\" \t\r")] == '\n'; /* spreadsheets pad their rows with empty fields */
        if (follows_gap) continue;
        if (!ends_data(*first, '#') || (sample->count > 0 && may_be_hashtag(line.text))) {
            sample->lines[sample->count++] = line;
        } else if (sample->count == 0) {
            TRY(failed_at(source, number_of(&line), check_comment(first)));
            if (!sample->first_comment.text) sample->first_comment = line;
            sample->last_comment = line;
        }
    }
    for (size_t i = 0; i < sample->count; i++) find_text(source, &sample->lines[i]);
    drop_hashtags(sample);
    find_text(source, &sample->first_comment);
    find_text(source, &sample->last_comment);
    sample->end = source->at;
    source->at = sample->start;
    return GrB_SUCCESS;
}

bool begins_with_two_numbers(const char *line, char separator) {
    Fields fields = fields_of(line, separator, true);
    Field field;
    for (int i = 0; i < 2; i++)
        if (!next_field(&fields, &field) || !looks_numeric(field) || memchr(field.text, ',', field.length))
            return false;
    return true;
}

/* In order of preference. A file with semicolons may have commas in its numbers, and any may have spaces in its names.
 */
static const char separators[] = "\t;,| ";

static bool allows(const char *line, char separator) {
    enum { MOST_PLAIN_COLUMNS = 3 };
    if (begins_with_two_numbers(line, ' '))
        return separator == ' ' || (separator == '\t' && begins_with_two_numbers(line, '\t') &&
                                    width_of(line, '\t', true) > MOST_PLAIN_COLUMNS);
    const bool has_comments = is_digit(*skip_blanks(line));
    if (separator == '\t' && begins_with_two_numbers(line, ',')) return false;
    Fields words = fields_of(line, ' ', false);
    for (Field word; next_field(&words, &word);)
        if (is_dictionary(word) && !word.is_quoted && word.text > line && word.text[-1] == ' ' &&
            !strchr(",;|", word.text[-1 - (word.text > line + 1)]))
            return separator == ' ';
    return width_of(line, separator, has_comments) > 1;
}

char separator_of(const SampleLine *lines, size_t count) {
    char best = ' ';
    size_t most = 0;
    for (const char *separator = separators; *separator; separator++) {
        size_t votes = 0;
        for (size_t i = 0; i < count; i++) votes += allows(lines[i].text, *separator);
        if (votes > most) most = votes, best = *separator;
    }
    return best;
}
