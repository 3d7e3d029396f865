#include "read/syntax/value.h"

#include <math.h>

bool fw_value_follows(fw_source *source)
{
    for (fw_slice rest; !source->log->error && (rest = fw_source_peek(source, 1)).size > 0;) {
        if (!g_ascii_isspace(rest.data[0]))
            return true;
        fw_source_consume(source, 1);
    }
    return false;
}

void fw_value_expect_end(fw_source *source)
{
    if (fw_value_follows(source))
        fw_log_warn(source->log, 0,
                    "ignored what follows the profile at byte %" G_GUINT64_FORMAT
                    "; give several profiles as separate files",
                    fw_source_offset(source));
}

fw_value fw_value_get(fw_value map, const char *key)
{
    fw_slice wanted = fw_slice_of(key);
    FW_VALUE_EACH_PAIR (map, pair)
        if (fw_slice_equal(fw_value_text(pair[0]), wanted))
            return pair[1];
    return (fw_value){0};
}

fw_value fw_value_at(fw_value list, size_t index)
{
    return index < fw_value_length(list) ? list.items[index] : (fw_value){0};
}

fw_slice fw_value_text(fw_value value)
{
    return value.type == FW_VALUE_TEXT ? (fw_slice){value.text, value.size} : fw_slice_of("");
}

double fw_value_number(fw_value value)
{
    if (value.type == FW_VALUE_NUMBER)
        return value.number;
    fw_slice text = fw_value_text(value);
    double sign = fw_slice_strip_prefix(&text, "-") ? -1 : 1;
    double number = 0;
    return fw_slice_to_number(text, &number) ? sign * number : NAN;
}

int fw_value_int(fw_value value)
{
    double number = fw_value_number(value);
    return number >= 0 && number <= G_MAXINT ? (int)number : 0;
}

GArray *fw_value_flatten(fw_pool *pool, fw_value root, const char *children)
{
    GArray *nodes = fw_pool_array(pool, sizeof(fw_value_node));
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(fw_value_node));
    g_array_append_vals(pending, &(fw_value_node){root, 0}, root.type == FW_VALUE_MAP);
    while (pending->len > 0) {
        fw_value_node node = g_array_index(pending, fw_value_node, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        g_array_append_val(nodes, node);
        fw_value list = fw_value_get(node.value, children);
        for (uint32_t i = fw_value_length(list); i-- > 0;)
            g_array_append_vals(pending, &(fw_value_node){list.items[i], node.depth + 1}, 1);
    }
    return nodes;
}
