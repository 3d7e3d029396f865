#include "model/names/demangle.h"

#include "base/limits.h"
#include "model/names/call_stack.h"
#include "model/names/symbol.h"

#if FW_HAVE_LIBIBERTY
#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>
#include <setjmp.h>
#include <stdint.h>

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

static bool run(demangler *demangle, const char *symbol, int options, GString *text)
{
    output out = {.text = g_string_truncate(text, 0)};
    if (setjmp(out.too_long))
        return false;
    return demangle(symbol, options, emit, &out) && g_utf8_validate(text->str, -1, NULL);
}

typedef struct job {
    const char *symbol;
    char *name; /* NULL if the symbol is not valid */
} job;

static void *run_job(void *closure)
{
    job *work = closure;
    const char *symbol = work->symbol;

    /* Rust goes first, as its older scheme is also valid C++; it deals with dots itself. */
    g_autoptr(GString) text = g_string_new(NULL);
    size_t size = strcspn(symbol, "@");
    g_autofree char *rust = g_strndup(symbol, size);
    if (run(rust_demangle_callback, rust, DMGL_ANSI, text)) {
        work->name = g_strconcat(text->str, symbol + size, NULL);
        return NULL;
    }

    /* Here the limit on recursion is one of 1,024 bytes. Rust's stays: its references can loop. */
    size = strcspn(symbol, "@.");
    g_autofree char *cxx = g_strndup(symbol, size);
    if (run(cplus_demangle_v3_callback, cxx, DMGL_ANSI | DMGL_NO_RECURSE_LIMIT, text)) {
        g_autofree char *name = fw_symbol_name(text->str); /* enclosing functions have arguments */
        work->name = g_strconcat(name, symbol + size, NULL);
    }
    return NULL;
}

/*
 * An upper bound on the stack that libiberty takes. It prints up to 1,024 levels deep, and may
 * parse a level for each byte. It also keeps a table there, with an entry for each pair of a
 * template
 * ("I") and a reference to a template's parameter ("RT_", "OS1_"), each of which may count twice.
 */
static uint64_t stack_needed(const char *symbol)
{
    enum {
        PER_BYTE = 512,
        PER_PAIR = 64
    };
    uint64_t templates = 0;
    uint64_t references = 0;
    const char *at = symbol;
    for (; *at; at++) {
        templates += *at == 'I';
        references += (*at == 'R' || *at == 'O') && (at[1] == 'T' || at[1] == 'S');
    }
    return 2 * FW_MIB + PER_BYTE * (uint64_t)(at - symbol) + PER_PAIR * templates * references;
}

static char *demangle_whole(const char *symbol)
{
    job work = {symbol, NULL};
    uint64_t stack = stack_needed(symbol);
    return stack <= 256 * FW_MIB && fw_call_with_stack(stack, run_job, &work) ? work.name : NULL;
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
