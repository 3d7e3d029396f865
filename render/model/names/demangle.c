#include "model/names/demangle.h"

#include "base/limits.h"
#include "model/names/symbol.h"

#if FW_HAVE_LIBIBERTY
#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>
#include <setjmp.h>

typedef int demangler(const char *symbol, int options, demangle_callbackref emit, void *closure);

typedef struct output {
    GString *text;
    jmp_buf too_long;
} output;

/* Back references let a short symbol expand exponentially, and libiberty has no way to stop. */
static void emit(const char *text, size_t size, void *closure)
{
    output *out = closure;
    if (out->text->len + size > FW_MAX_NAME)
        longjmp(out->too_long, 1);
    g_string_append_len(out->text, text, (gssize)size);
}

static bool run(demangler *demangle, const char *symbol, GString *text)
{
    output out = {.text = g_string_truncate(text, 0)};
    if (setjmp(out.too_long))
        return false;
    return demangle(symbol, DMGL_ANSI, emit, &out) && g_utf8_validate(text->str, -1, NULL);
}

static char *demangle_whole(const char *symbol)
{
    /* Rust goes first, as its older scheme is also valid C++; it deals with dots itself. */
    g_autoptr(GString) text = g_string_new(NULL);
    size_t size = strcspn(symbol, "@");
    g_autofree char *rust = g_strndup(symbol, size);
    if (run(rust_demangle_callback, rust, text))
        return g_strconcat(text->str, symbol + size, NULL);

    size = strcspn(symbol, "@.");
    g_autofree char *cxx = g_strndup(symbol, size);
    if (run(cplus_demangle_v3_callback, cxx, text))
        return g_strconcat(text->str, symbol + size, NULL);
    return NULL;
}
#else
static char *demangle_whole(G_GNUC_UNUSED const char *symbol)
{
    return NULL;
}
#endif

/* Takes one of Rust's escapes, such as "$LT$" or "$u20$", off the front. 0 if there is none. */
static char take_rust_escape(fw_slice *text)
{
    static const struct {
        const char *code;
        char character;
    } escapes[] = {
        {"$LT$", '<'}, {"$GT$", '>'}, {"$LP$", '('}, {"$RP$", ')'},
        {"$RF$", '&'}, {"$BP$", '*'}, {"$SP$", '@'}, {"$C$", ','},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(escapes); i++)
        if (fw_slice_strip_prefix(text, escapes[i].code))
            return escapes[i].character;

    const char *at = text->data;
    if (text->size < 5 || !fw_slice_starts(*text, "$u") || at[2] < '2' || at[2] > '7' ||
        !g_ascii_isxdigit(at[3]) || at[4] != '$')
        return 0;
    *text = fw_slice_from(*text, 5);
    return (char)(g_ascii_xdigit_value(at[2]) * 16 + g_ascii_xdigit_value(at[3]));
}

/* What a C++ demangler makes of a Rust symbol: "_$LT$alloc..vec..Vec$GT$::drop::h0123...". */
static char *finish_rust(const char *symbol)
{
    fw_slice text = fw_symbol_without_hash(fw_slice_of(symbol));
    GString *result = g_string_new(NULL);
    while (text.size > 0) {
        bool starts_component = result->len == 0 || result->str[result->len - 1] == ':';
        if (starts_component && fw_slice_starts(text, "_$"))
            text = fw_slice_from(text, 1);

        char escaped = take_rust_escape(&text);
        if (escaped) {
            g_string_append_c(result, escaped);
        } else if (fw_slice_strip_prefix(&text, "..")) {
            g_string_append(result, "::");
        } else {
            g_string_append_c(result, text.data[0]);
            text = fw_slice_from(text, 1);
        }
    }
    return g_string_free(result, FALSE);
}

char *fw_demangle(const char *symbol)
{
    /* macOS puts one more underscore before every symbol. */
    const char *bare = symbol + (symbol[0] == '_' && symbol[1] == '_');
    if (bare[0] == '_' && (bare[1] == 'Z' || bare[1] == 'R'))
        return demangle_whole(bare);

    /* A lone "$C$" or "$u20$" proves nothing: JVM names are full of dollars. */
    if (strchr(symbol, '$') && (strstr(symbol, "$LT$") || strstr(symbol, "$u7b$")))
        return finish_rust(symbol);
    return NULL;
}
