/* Reads C a token at a time, and knows just enough of its grammar to tell which names a text declares. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { TOKEN_END, TOKEN_SPACE, TOKEN_WORD, TOKEN_NUMBER, TOKEN_OTHER } TokenKind;

typedef struct {
    TokenKind kind; /* a comment is space */
    const char *start;
    size_t length;
} Token;

typedef enum {
    WORD_USED,
    WORD_DECLARED, /* a function, typedef or object at file scope, a tag, or an enum's constant */
    WORD_MACRO,    /* after #define */
    WORD_MEMBER,
} WordRole;

enum { DEEPEST_BRACES = 128 };

typedef struct {
    Token token, previous, before_previous; /* the earlier two are not space */
    bool in_directive, in_initializer;
    bool starts_declaration; /* at file scope */
    size_t braces, brackets;
    enum { BODY_OTHER, BODY_STRUCT, BODY_ENUM } bodies[DEEPEST_BRACES];
    bool between_declarations;
} Reader;

Reader reader_open(const char *text);
/* Moves to the next token; false at the end. */
bool reader_next(Reader *reader);
WordRole word_role(const Reader *reader);
/* Whether the declaration that starts here is of an object with an initializer. */
bool declares_initialized_object(const Reader *reader);

/* The next token that is not space. */
Token token_after(Token token);
bool token_is(Token token, const char *text);
/* `words` has a space before and after each word. */
bool token_among(Token token, const char *words);
