#include "base/json_writer.h"

#include "base/units.h"

static void new_line(const fw_json_writer *writer)
{
    fw_sink_put(writer->sink, "\n");
    for (size_t i = 0; i < writer->depth * (writer->flags & JSON_MAX_INDENT); i++)
        fw_sink_put(writer->sink, " ");
}

/* jansson starts its lines at the margin. The other three can occur only in strings. */
static int pass_on(const char *data, size_t size, void *closure)
{
    const fw_json_writer *writer = closure;
    const char *plain = data;
    for (const char *at = data; at < data + size; at++) {
        if (*at != '\n' && !(writer->is_in_markup && (*at == '<' || *at == '>' || *at == '&')))
            continue;
        fw_sink_write(writer->sink, plain, (size_t)(at - plain));
        plain = at + 1;
        if (*at == '\n')
            new_line(writer);
        else
            fw_sink_put(writer->sink, *at == '<' ? "\\u003c" : *at == '>' ? "\\u003e" : "\\u0026");
    }
    return fw_sink_write(writer->sink, plain, (size_t)(data + size - plain)) ? 0 : -1;
}

static void write_value(fw_json_writer *writer, const json_t *value)
{
    json_dump_callback(value, pass_on, writer, writer->flags | JSON_ENCODE_ANY);
}

/* Nearly all texts are plain, and quicker to write without jansson. */
static void write_text(fw_json_writer *writer, const char *text)
{
    const char *end = text;
    while (*end >= ' ' && *end <= '~' && *end != '"' && *end != '\\')
        end++;
    if (!*end && !writer->is_in_markup) {
        fw_sink_join(writer->sink, "\"", text, "\"", NULL);
        return;
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    json_auto_t *value = json_string(valid);
    write_value(writer, value);
}

static void start_item(fw_json_writer *writer, const char *key)
{
    bool is_compact = writer->flags & JSON_COMPACT;
    fw_sink_put(writer->sink, writer->has_items ? "," : "");
    writer->has_items = true;
    if (writer->depth > 0 && !(is_compact && key))
        new_line(writer);
    if (key) {
        write_text(writer, key);
        fw_sink_put(writer->sink, is_compact ? ":" : ": ");
    }
}

void fw_json_open(fw_json_writer *writer, const char *key, const char *bracket)
{
    start_item(writer, key);
    fw_sink_put(writer->sink, bracket);
    writer->depth++;
    writer->has_items = false;
}

void fw_json_close(fw_json_writer *writer, const char *bracket)
{
    writer->depth--;
    if (writer->has_items && !(writer->flags & JSON_COMPACT))
        new_line(writer);
    fw_sink_join(writer->sink, bracket, writer->depth == 0 ? "\n" : "", NULL);
    writer->has_items = true;
}

void fw_json_add_value(fw_json_writer *writer, const char *key, const json_t *value)
{
    if (!value)
        return;
    start_item(writer, key);
    write_value(writer, value);
}

void fw_json_add_text(fw_json_writer *writer, const char *key, const char *text)
{
    start_item(writer, key);
    write_text(writer, text);
}

void fw_json_add_number(fw_json_writer *writer, const char *key, double number)
{
    start_item(writer, key);
    json_auto_t *value = fw_is_small_whole(number) ? NULL : fw_number_to_json(number);
    if (value)
        write_value(writer, value);
    else
        fw_sink_put(writer->sink, fw_format_decimal(number).text);
}

void fw_json_add_numbers(fw_json_writer *writer, const char *key, const char *numbers)
{
    start_item(writer, key);
    fw_sink_join(writer->sink, "[", numbers, "]", NULL);
}

void fw_json_add_members(fw_json_writer *writer, json_t *object)
{
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) fw_json_add_value(writer, key, value);
}
