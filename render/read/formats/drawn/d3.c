/* d3-flame-graph's JSON: nodes with a name, a value and children, or with their first letters. */
#include "read/formats/drawn/drawn.h"
#include "read/formats/folded/frame.h"
#include "read/syntax/value.h"

typedef struct keys {
    const char *name, *value, *children;
} keys;

/* The page may have declared its values to be self weights, which the file does not record. */
static bool has_self_weights(const GArray *nodes, keys k)
{
    for (unsigned i = 0; i < nodes->len; i++) {
        fw_value node = g_array_index(nodes, fw_value_node, i).value;
        fw_value children = fw_value_get(node, k.children);
        double excess = -1.01 * fw_value_number_of(node, k.value);
        for (uint32_t child = 0; child < fw_value_length(children); child++)
            excess += fmax(fw_value_number_of(children.items[child], k.value) - 0.5, 0);
        if (excess > 0.5)
            return true;
    }
    return false;
}

bool fw_drawn_read_d3(fw_outline *outline)
{
    static const char *const wrappers[] = {"root", "all", "(root)", "", NULL};
    fw_reader *reader = outline->reader;
    fw_value root = fw_value_read_json(reader->pool, reader->lines.source);
    keys k = fw_value_get(root, "c").type == FW_VALUE_LIST ? (keys){"n", "v", "c"}
                                                           : (keys){"name", "value", "children"};
    const GArray *nodes = fw_value_flatten(reader->pool, root, k.children);
    double scale = fw_drawn_add_metric(reader, fw_slice_of(""));
    bool is_self = !reader->lines.source->truncated && has_self_weights(nodes, k);
    for (unsigned i = 0; i < nodes->len; i++) {
        fw_value_node node = g_array_index(nodes, fw_value_node, i);
        fw_slice name = fw_slice_trim(fw_value_text_of(node.value, k.name));
        bool is_wrapper = i == 0 && fw_slice_any(name, fw_slice_is, wrappers);
        if (!fw_outline_add(outline, node.depth,
                            is_wrapper ? FW_ROOT_FRAME : fw_folded_frame(reader, name, false)))
            return false;
        fw_value value = fw_value_get(node.value, k.value);
        bool may_lack = is_self || isnan(fw_value_number_of(root, k.value));
        double weight = may_lack && value.type == FW_VALUE_NONE
                            ? 0
                            : fw_reader_weight(reader, fw_value_number(value)) * scale;
        (is_self ? fw_outline_weigh : fw_outline_weigh_total)(outline, 0, weight);
    }
    if (is_self)
        fw_log_note(reader->log,
                    "children outweigh their parents, so the values are taken as self weights");
    fw_value_expect_end(reader->lines.source);
    return false;
}
