#include "algebra/c_reader.h"

#include <string.h>

#define DIGITS "0123456789"
#define WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" DIGITS

static size_t quoted_length(const char *text) {
    size_t length = 1;
    while (text[length] && text[length] != text[0] && text[length] != '\n')
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    return length + (text[length] == text[0]);
}

/* A line end is a token of its own, since it ends a directive. */
static Token token_at(const char *text) {
    if (!*text) return (Token){TOKEN_END, text, 0};
    if (strchr(" \t\r\n\f\v", *text)) return (Token){TOKEN_SPACE, text, 1};
    if (strncmp(text, "\\\n", 2) == 0) return (Token){TOKEN_SPACE, text, 2};
    if (strncmp(text, "\\\r\n", 3) == 0) return (Token){TOKEN_SPACE, text, 3};
    if (strncmp(text, "//", 2) == 0) return (Token){TOKEN_SPACE, text, strcspn(text, "\n")};
    if (strncmp(text, "/*", 2) == 0) {
        const char *end = strstr(text + 2, "*/");
        return (Token){TOKEN_SPACE, text, end ? (size_t)(end + 2 - text) : strlen(text)};
    }
    if (strchr(DIGITS, *text)) return (Token){TOKEN_NUMBER, text, strspn(text, WORD_CHARACTERS ".")};
    if (strchr(WORD_CHARACTERS, *text)) return (Token){TOKEN_WORD, text, strspn(text, WORD_CHARACTERS)};
    if (*text == '"' || *text == '\'') return (Token){TOKEN_OTHER, text, quoted_length(text)};
    return (Token){TOKEN_OTHER, text, strncmp(text, "->", 2) == 0 ? 2 : 1};
}

Token token_after(Token token) {
    do token = token_at(token.start + token.length);
    while (token.kind == TOKEN_SPACE);
    return token;
}

bool token_is(Token token, const char *text) {
    return token.length == strlen(text) && memcmp(token.start, text, token.length) == 0;
}

bool token_among(Token token, const char *words) {
    for (const char *space = words; token.length && (space = strchr(space, ' ')); space++)
        if (strncmp(space + 1, token.start, token.length) == 0 && space[1 + token.length] == ' ') return true;
    return false;
}

Reader reader_open(const char *text) {
    const Token nothing = {TOKEN_SPACE, text, 0};
    return (Reader){nothing, nothing, nothing, .between_declarations = true};
}

static bool opens_tagged(const Reader *reader, const char *keywords) {
    return token_among(reader->previous, keywords) ||
           (reader->previous.kind == TOKEN_WORD && token_among(reader->before_previous, keywords));
}

static int innermost_body(const Reader *reader) {
    return reader->braces > 0 && reader->braces <= DEEPEST_BRACES ? (int)reader->bodies[reader->braces - 1]
                                                                  : BODY_OTHER;
}

static void follow_nesting(Reader *reader) {
    const Token token = reader->token;
    reader->starts_declaration = reader->between_declarations;
    reader->between_declarations = false;
    if (token_among(token, " ( [ ")) reader->brackets++;
    if (token_among(token, " ) ] ") && reader->brackets > 0) reader->brackets--;
    if (token_is(token, "{") && reader->braces++ < DEEPEST_BRACES)
        reader->bodies[reader->braces - 1] = opens_tagged(reader, " struct union ") ? BODY_STRUCT
                                             : opens_tagged(reader, " enum ")       ? BODY_ENUM
                                                                                    : BODY_OTHER;
    if (token_is(token, "}") && reader->braces > 0) {
        reader->between_declarations =
            reader->braces == 1 && innermost_body(reader) == BODY_OTHER && !reader->in_initializer;
        reader->braces--;
    }
    if (reader->braces > 0 || reader->brackets > 0) return;
    if (token_among(token, " = , ; ")) reader->in_initializer = token_is(token, "=");
    if (token_is(token, ";")) reader->between_declarations = true;
}

bool reader_next(Reader *reader) {
    if (reader->token.kind != TOKEN_SPACE) {
        reader->before_previous = reader->previous;
        reader->previous = reader->token;
    }
    reader->token = token_at(reader->token.start + reader->token.length);
    reader->starts_declaration = false;
    if (token_is(reader->token, "#")) reader->in_directive = true;
    if (token_is(reader->token, "\n")) reader->in_directive = false;
    if (reader->token.kind != TOKEN_SPACE && !reader->in_directive) follow_nesting(reader);
    return reader->token.kind != TOKEN_END;
}

WordRole word_role(const Reader *reader) {
    const Token next = token_after(reader->token);
    if (token_among(reader->previous, " . -> ")) return WORD_MEMBER;
    if (reader->in_directive) return token_is(reader->previous, "define") ? WORD_MACRO : WORD_USED;
    if (token_among(reader->previous, " struct union enum ")) return token_is(next, "{") ? WORD_DECLARED : WORD_USED;
    if (reader->brackets > 0 || token_among(reader->token, " __attribute__ _Static_assert static_assert _Alignas "))
        return WORD_USED;
    switch (innermost_body(reader)) {
    case BODY_ENUM: return token_among(reader->previous, " { , ") ? WORD_DECLARED : WORD_USED;
    case BODY_STRUCT: return token_among(next, " , ; [ : __attribute__ ") ? WORD_MEMBER : WORD_USED;
    default:
        return reader->braces == 0 && !reader->in_initializer && token_among(next, " ( [ = , ; ") ? WORD_DECLARED
                                                                                                  : WORD_USED;
    }
}

bool declares_initialized_object(const Reader *reader) {
    Token token = reader->token;
    while (token.kind != TOKEN_END && !token_among(token, " ( { = ; ")) token = token_after(token);
    return token_is(token, "=");
}
