#include "algebra/user_text.h"

#include <string.h>

GrB_Info check_identifier(const char *name) {
    REQUIRE(name, "the name");
    const size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
    if (length > 0 && length < GxB_MAX_NAME_LEN && !name[length] && (name[0] < '0' || name[0] > '9'))
        return GrB_SUCCESS;
    return FAIL(GrB_INVALID_VALUE, "the name \"%s\" is not a C identifier of at most %d characters", name,
                GxB_MAX_NAME_LEN - 1);
}

/* The name may be one of OpenCL's own, which some compilers define as macros. */
void begin_renaming(Text *code, const char *name, const char *parameters, const char *symbol) {
    text_printf(code, "#pragma push_macro(\"%s\")\n#undef %s\n#define %s%s %s%s\n", name, name, name, parameters,
                symbol, parameters);
}

void end_renaming(Text *code, const char *name) {
    text_printf(code, "#undef %s\n#pragma pop_macro(\"%s\")\n", name, name);
}

void append_definition(Text *code, const char *name, const char *definition) {
    text_printf(code, "#line 1 \"%s\"\n%s\n\n", name, definition);
}

void begin_guard(Text *code, const char *symbol) {
    text_printf(code, "#ifndef %s_seen\n#define %s_seen\n", symbol, symbol);
}
