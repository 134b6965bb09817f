#include "io/generate/recipe.h"

#include "io/number.h"
#include "runtime/text.h"

#include <string.h>

static const struct {
    const char *name;
    uint64_t least, most;
} settings[SETTINGS] = {
    [SETTING_SEED] = {"seed", 0, UINT32_MAX},
    [SETTING_AT] = {"at", 0, 1U << 30},
    [SETTING_EDGES] = {"edges", 1, (uint64_t)1 << 36},
    [SETTING_SPREAD] = {"spread", 1, 1U << 30},
    [SETTING_POWER] = {"power", 1, 16},
    [SETTING_COLUMNS] = {"columns", 1, 1U << 30},
    [SETTING_BLOCK] = {"block", 1, 16},
};

static bool is_word(const char *word, const char *text, size_t length) {
    return strlen(word) == length && strncmp(word, text, length) == 0;
}

static bool takes(const Kind *kind, Setting setting) { return setting <= SETTING_AT || kind->settings >> setting & 1; }

/* A number from `least` to `most`, which ends the recipe, its part or its setting. */
static bool read_number(const char **cursor, uint64_t least, uint64_t most, uint64_t *value) {
    return parse_unsigned(cursor, value) == NUMBER_OK && strchr(",+", **cursor) && *value >= least && *value <= most;
}

static GrB_Info read_kind(Scope *scope, const char **cursor, Part *part) {
    const char *name = *cursor;
    const size_t length = strcspn(name, "-,+");
    Text *known;
    TRY(text_new(scope, &known));
    for (const Kind *kind = matrix_kinds; kind->name; kind++) {
        if (is_word(kind->name, name, length)) part->kind = kind;
        text_join(known, kind == matrix_kinds ? "" : kind[1].name ? ", " : " and ", kind->name, NULL);
    }
    TRY(text_check(known));
    if (!part->kind) return FAIL(GrB_INVALID_VALUE, "\"%.*s\" is not one of %s", (int)length, name, known->data);
    *cursor += length + (name[length] == '-');
    if (name[length] == '-' && read_number(cursor, 1, part->kind->largest_size, &part->size)) return GrB_SUCCESS;
    return FAIL(GrB_INVALID_VALUE, "\"%s\" needs a size from 1 to %" PRIu64 ", as in %s-10", name,
                part->kind->largest_size, part->kind->name);
}

static GrB_Info read_setting(Scope *scope, const char **cursor, Part *part) {
    const char *name = *cursor;
    const size_t length = strcspn(name, "=,+");
    Text *known;
    TRY(text_new(scope, &known));
    for (Setting setting = 0; setting < SETTINGS; setting++) {
        if (!takes(part->kind, setting)) continue;
        text_join(known, setting ? ", " : "", settings[setting].name, NULL);
        if (!is_word(settings[setting].name, name, length)) continue;
        const uint64_t least = settings[setting].least;
        const uint64_t most = settings[setting].most;
        *cursor += length + (name[length] == '=');
        if (name[length] == '=' && read_number(cursor, least, most, &part->settings[setting])) return GrB_SUCCESS;
        return FAIL(GrB_INVALID_VALUE, "%.*s needs a whole number from %" PRIu64 " to %" PRIu64 ", as in %.*s=2",
                    (int)length, name, least, most, (int)length, name);
    }
    TRY(text_check(known));
    return FAIL(GrB_INVALID_VALUE, "%s has no setting \"%.*s\"; it takes %s", part->kind->name, (int)length, name,
                known->data);
}

GrB_Info parse_recipe(Scope *scope, const char *recipe, Part **parts, size_t *count) {
    size_t most = 1;
    for (const char *next = recipe; *next; next++) most += *next == '+';
    *parts = scope_array(scope, most, sizeof **parts);
    if (!*parts) return GrB_OUT_OF_MEMORY;
    const char *cursor = recipe;
    *count = 0;
    do {
        Part *part = &(*parts)[(*count)++];
        TRY(read_kind(scope, &cursor, part));
        while (*cursor == ',') {
            cursor++;
            TRY(read_setting(scope, &cursor, part));
        }
        part->kind->measure(part);
    } while (*cursor++ == '+');
    return GrB_SUCCESS;
}
