#include "algebra/user_text.h"

#include "algebra/c_reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Ordinary names in C. */
static const char opencl_keywords[] = " half local global constant private generic kernel read_only write_only "
                                      "read_write uniform pipe vec_step event_t sampler_t ";
/* kernels/runtime/standard_c.cl has these. */
static const char supplied_functions[] = " abs labs llabs assert memcpy memset memcmp ";
static const char unary_math[] =
    " acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 fabs "
    "floor lgamma log log10 log1p log2 logb rint round sin sinh sqrt tan tanh tgamma trunc ";
static const char binary_math[] = " atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder ";

GrB_Info check_identifier(const char *name) {
    REQUIRE(name, "the name");
    const Token token = token_after((Token){.start = name});
    if (token.kind == TOKEN_WORD && token.length == strlen(name) && token.length < GxB_MAX_NAME_LEN) return GrB_SUCCESS;
    return FAIL(GrB_INVALID_VALUE, "the name \"%s\" is not a C identifier of at most %d characters", name,
                GxB_MAX_NAME_LEN - 1);
}

static GrB_Info keep_text(const Text *text, char **copy) {
    TRY(text_check(text));
    *copy = strdup(text->data);
    return *copy ? GrB_SUCCESS : OUT_OF_HOST_MEMORY();
}

static GrB_Info list_words(Scope *scope, const char *text, WordRole role, char **list) {
    Text *words;
    TRY(text_new(scope, &words));
    text_join(words, " ", NULL);
    for (Reader reader = reader_open(text); reader_next(&reader);)
        if (reader.token.kind == TOKEN_WORD && word_role(&reader) == role)
            text_printf(words, "%.*s ", (int)reader.token.length, reader.token.start);
    return keep_text(words, list);
}

static const char *suffix_of(const Definition *definition) { return definition->symbol + strlen(definition->name); }

/* Members keep their names, so that a type and its operators agree on them. */
static bool declares(const Definition *definition, const Reader *reader) {
    return token_among(reader->token, definition->macros) ||
           (word_role(reader) != WORD_MEMBER &&
            (token_is(reader->token, definition->name) || token_among(reader->token, definition->declared)));
}

static const Definition *owner_of(const Reader *reader, const Definition *own, const Definition *const *types) {
    if (declares(own, reader)) return own;
    while (*types && !declares(*types, reader)) types++;
    return *types;
}

/* sqrtf(x) becomes clgb_unary(sqrt, float, x). */
static bool rewrite_math_call(Text *code, Reader *reader) {
    Token name = reader->token;
    const bool is_float = !token_among(name, unary_math) && name.start[name.length - 1] == 'f';
    name.length -= is_float;
    if (!token_among(name, unary_math) && !token_among(name, binary_math)) return false;
    text_printf(code, "clgb_%s(%.*s, %s, ", token_among(name, unary_math) ? "unary" : "binary", (int)name.length,
                name.start, is_float ? "float" : "clgb_double");
    while (reader_next(reader) && reader->token.kind == TOKEN_SPACE)
        text_append(code, reader->token.start, reader->token.length);
    return true;
}

/* For a word that no definition declares. */
static void rewrite_standard_word(Text *code, Reader *reader) {
    const Token word = reader->token;
    const Token next = token_after(word);
    const bool is_call = token_is(next, "(");
    if (is_call && rewrite_math_call(code, reader)) return;
    if (token_is(word, "long") && token_is(next, "long")) return; /* in OpenCL, that would be 128 bits */
    if (token_is(word, "inline")) return;                         /* alone, it would give no body to link */
    if (token_is(word, "static") && token_is(next, "const") && reader->braces > 0) return;
    if (token_is(word, "long") && token_is(next, "double")) text_join(code, "no_device_has_long_double_", NULL);
    if (token_among(word, opencl_keywords) || (is_call && token_among(word, supplied_functions)))
        text_join(code, "clgb_", NULL);
    text_append(code, word.start, word.length);
}

static void rewrite_number(Text *code, Token number) {
    for (size_t k = 0; k < number.length; k++)
        if (k == 0 || !strchr("lL", number.start[k]) || number.start[k - 1] != number.start[k])
            text_append(code, number.start + k, 1);
}

static void rewrite(Text *code, const char *text, const Definition *own, const Definition *const *types) {
    for (Reader reader = reader_open(text); reader_next(&reader);) {
        const Token token = reader.token;
        const Token next = token_after(token);
        const Definition *owner = token.kind == TOKEN_WORD ? owner_of(&reader, own, types) : NULL;
        if (reader.starts_declaration && declares_initialized_object(&reader)) text_join(code, "__constant ", NULL);
        if (token_is(token, "#") && token_is(next, "include") && token_is(token_after(next), "<"))
            text_join(code, "//", NULL); /* what a device offers of the standard headers is always there */
        if (token_is(token, "?")) text_join(code, " && 1 ", NULL); /* OpenCL refuses a floating-point condition */
        if (token.kind == TOKEN_NUMBER)
            rewrite_number(code, token);
        else if (token.kind == TOKEN_WORD && !owner)
            rewrite_standard_word(code, &reader);
        else
            text_printf(code, "%.*s%s", (int)token.length, token.start, owner ? suffix_of(owner) : "");
    }
}

GrB_Info definition_new(Scope *scope, const char *name, const char *text, const Definition *const *types,
                        Definition *definition) {
    text += byte_order_mark(text);
    uint64_t hash = hash_bytes(hash_bytes(0, name, strlen(name)), text, strlen(text));
    for (size_t i = 0; types[i]; i++) hash = hash_bytes(hash, types[i]->symbol, strlen(types[i]->symbol));
    snprintf(definition->name, sizeof definition->name, "%s", name);
    snprintf(definition->symbol, sizeof definition->symbol, "%s" PRIVATE_NAME_MARK "%016" PRIx64, name, hash);
    TRY(list_words(scope, text, WORD_DECLARED, &definition->declared));
    TRY(list_words(scope, text, WORD_MACRO, &definition->macros));

    Text *code;
    TRY(text_new(scope, &code));
    text_printf(code, "#ifndef seen_%s\n#define seen_%s\n" SECTION_MARK "%s\n", definition->symbol, definition->symbol,
                name);
    rewrite(code, text, definition, types);
    text_join(code, "\n\n#endif\n", NULL);
    return keep_text(code, &definition->code);
}

void definition_clear(Definition *definition) {
    free(definition->declared);
    free(definition->macros);
    free(definition->code);
    definition->declared = definition->macros = definition->code = NULL;
}
