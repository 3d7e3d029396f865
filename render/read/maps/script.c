#include "read/maps/script.h"

/* Tools differ in small ways, so this share of the evidence may be against a fit. */
#define TOLERANCE 0.1

enum {
    FOREIGN = 0x80, /* stands for a unit that is not ASCII */
    LONGEST_HEAD = sizeof "async function*"
};

typedef struct votes {
    unsigned in_favour, against;
} votes;

static void append_units(GString *units, fw_slice text)
{
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        for (int count = byte >= 0xf0 ? 2 : byte < 0x80 || byte >= 0xc0; count > 0; count--)
            g_string_append_c(units, (char)MIN(byte, FOREIGN));
    }
}

fw_script fw_script_new(fw_pool *pool, const fw_map *map, fw_slice text)
{
    fw_script script = {.map = map};
    if (!text.data)
        return script;
    script.text = fw_pool_string(pool);
    script.lines = fw_pool_array(pool, sizeof(size_t));
    fw_slice_strip_prefix(&text, "\xef\xbb\xbf");
    append_units(script.text, text);
    for (size_t at = 0; at <= script.text->len; at++)
        if (at == 0 || at == script.text->len || script.text->str[at - 1] == '\n')
            g_array_append_val(script.lines, at);
    return script;
}

static fw_slice line_at(const fw_script *script, int line)
{
    const size_t *starts = (const size_t *)script->lines->data;
    if ((unsigned)line + 1 >= script->lines->len)
        return fw_slice_of("");
    return (fw_slice){script->text->str + starts[line], starts[line + 1] - starts[line]};
}

static bool is_in_word(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '$' || c == '#' || (unsigned char)c == FOREIGN;
}

static fw_slice word_at(fw_slice line, size_t column)
{
    size_t end = column = MIN(column, line.size);
    while (end < line.size && is_in_word(line.data[end]))
        end++;
    return (fw_slice){line.data + column, end - column};
}

static fw_slice take_last_word(fw_slice *text)
{
    while (text->size > 0 && strchr(" \t*", text->data[text->size - 1]))
        text->size--;
    size_t start = text->size;
    while (start > 0 && is_in_word(text->data[start - 1]))
        start--;
    fw_slice word = fw_slice_from(*text, start);
    text->size = start;
    return word;
}

/* The word that names the function at `column`, as in "function f(", "f=x=>" and "f:async(". */
static fw_slice find_binding(fw_slice line, size_t column)
{
    fw_slice before = fw_slice_head(line, column);
    fw_slice word = take_last_word(&before);
    word = fw_slice_is(word, "function") ? take_last_word(&before) : word;
    word = fw_slice_is(word, "async") ? take_last_word(&before) : word;
    if (word.size == 0 &&
        (fw_slice_strip_suffix(&before, "=") || fw_slice_strip_suffix(&before, ":")))
        return take_last_word(&before);
    return word;
}

/* V8 writes "get size" and "Cart.total". */
static fw_slice bare_name(const fw_frame *function)
{
    return fw_slice_after_last(fw_slice_after_last(fw_slice_of(function->name), ' '), '.');
}

static bool is_spelled(fw_slice word, fw_slice name)
{
    g_autoptr(GString) units = g_string_new(NULL);
    append_units(units, name);
    return fw_slice_equal(word, fw_slice_of_buffer(units));
}

/* A function's position is the "(" of its parameters, or the first token of an arrow or a class. */
static bool is_in_script(const fw_script *script, const fw_frame *function)
{
    fw_slice line = line_at(script, function->line - 1);
    size_t column = (size_t)function->column - 1;
    if (column >= line.size)
        return false;
    if (function->name[0] == '<') /* an initializer of a class's fields */
        return true;
    fw_slice word = word_at(line, column);
    fw_slice after =
        fw_slice_trim(fw_slice_head(fw_slice_from(line, column + word.size), LONGEST_HEAD));
    if (fw_slice_is(word, "class"))
        return true;
    if (line.data[column] != '(' && !fw_slice_is(word, "async") &&
        !(word.size > 0 && fw_slice_starts(after, "=>")))
        return false;
    fw_slice binding = find_binding(line, column);
    return binding.size == 0 || function->name[0] == '(' || fw_slice_is(binding, "constructor") ||
           fw_slice_is(binding, "return") || fw_slice_is(binding, "default") ||
           is_spelled(binding, bare_name(function));
}

/* Some segment starts at the function, at its name or at its keyword. */
static bool is_in_map(const fw_map *map, const fw_frame *function)
{
    const fw_segment *segment = fw_map_find(map, function->line - 1, function->column - 1);
    size_t distance = segment ? (size_t)(function->column - 1 - segment->column) : SIZE_MAX;
    return distance == 0 || distance == bare_name(function).size ||
           distance == strlen("function") || distance == strlen("function ") ||
           distance == strlen("constructor");
}

static bool is_carried(votes cast)
{
    return cast.against <= TOLERANCE * (cast.in_favour + cast.against);
}

/* In its own script, no segment starts inside a word or past the end of a line. */
static bool is_aligned(const fw_script *script)
{
    votes cast = {0};
    for (unsigned i = 0; i < script->map->segments->len; i++) {
        const fw_segment *segment = &g_array_index(script->map->segments, fw_segment, i);
        fw_slice line = line_at(script, segment->line);
        size_t column = (size_t)segment->column;
        bool is_astray = column > line.size ||
                         (column > 0 && column < line.size && is_in_word(line.data[column - 1]) &&
                          is_in_word(line.data[column]));
        *(is_astray ? &cast.against : &cast.in_favour) += 1;
    }
    return cast.against <= TOLERANCE / 5 * script->map->segments->len;
}

bool fw_script_fits(const fw_script *script, const GArray *functions)
{
    votes cast = {0};
    for (unsigned i = 0; i < functions->len; i++) {
        const fw_frame *function = &g_array_index(functions, fw_frame, i);
        bool fits =
            script->text ? is_in_script(script, function) : is_in_map(script->map, function);
        *(fits ? &cast.in_favour : &cast.against) += 1;
    }
    return is_carried(cast) && (!script->text || is_aligned(script));
}

/* Where a constructor's class has its name: "o=class{" or "class o{". SIZE_MAX if nowhere. */
static size_t find_class(fw_slice line, size_t column, fw_slice name)
{
    enum {
        FARTHEST = 4096
    };
    for (size_t at = column; at-- > 0 && column - at < FARTHEST;) {
        if ((at > 0 && is_in_word(line.data[at - 1])) || !fw_slice_is(word_at(line, at), "class"))
            continue;
        size_t after = at + strlen("class ");
        fw_slice word =
            is_spelled(word_at(line, after), name) ? word_at(line, after) : find_binding(line, at);
        return is_spelled(word, name) ? (size_t)(word.data - line.data) : SIZE_MAX;
    }
    return SIZE_MAX;
}

/* The segment at a function's own position may be named after its first parameter. */
static const fw_segment *find_name(const fw_script *script, const fw_frame *function)
{
    int column = function->column - 1;
    fw_slice name = bare_name(function);
    if (!script->text) {
        const fw_segment *before = fw_map_find(script->map, function->line - 1, column - 1);
        return before && (size_t)(column - before->column) <= name.size + 1 ? before : NULL;
    }
    fw_slice line = line_at(script, function->line - 1);
    if ((size_t)column > line.size)
        return NULL;
    fw_slice word = find_binding(line, (size_t)column);
    size_t at = fw_slice_is(word, "constructor") ? find_class(line, (size_t)column, name)
                : is_spelled(word, name)         ? (size_t)(word.data - line.data)
                                                 : SIZE_MAX;
    const fw_segment *segment =
        at < SIZE_MAX ? fw_map_find(script->map, function->line - 1, (int)at) : NULL;
    return segment && (size_t)segment->column == at ? segment : NULL;
}

const char *fw_script_true_name(const fw_script *script, const fw_frame *function)
{
    const fw_segment *segment = function->name[0] == '(' ? NULL : find_name(script, function);
    const char *name =
        segment && segment->name >= 0 ? script->map->names->pdata[segment->name] : "";
    return *name ? name : NULL;
}
