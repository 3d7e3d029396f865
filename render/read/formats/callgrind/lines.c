#include "read/formats/callgrind/lines.h"

struct fw_callgrind_lines {
    const fw_callgrind_header *header;
    /* Function, then file, then line, with its own costs; then callee, with those of the calls. */
    fw_tree *costs;
};

fw_callgrind_lines *fw_callgrind_lines_new(const fw_callgrind_header *header)
{
    fw_pool *pool = header->reader->pool;
    return FW_POOL_NEW(pool, fw_callgrind_lines, header, fw_tree_new(pool, 1));
}

static fw_node_id row_of(fw_tree *tree, uint32_t function, fw_callgrind_name file, int line)
{
    fw_node_id in_file = fw_tree_child(tree, fw_tree_child(tree, FW_ROOT, function), file);
    return fw_tree_child(tree, in_file, (uint32_t)line);
}

void fw_callgrind_lines_add(fw_callgrind_lines *lines, uint32_t function, fw_callgrind_name file,
                            const fw_callgrind_costs *costs)
{
    fw_node_id row = row_of(lines->costs, function, file, fw_callgrind_line(costs));
    while (lines->costs->columns < fw_profile_metric_count(lines->header->reader->profile))
        fw_tree_add_column(lines->costs);
    for (int i = 0; i < costs->count; i++)
        fw_tree_add(lines->costs, lines->header->events[i].column, row, costs->values[i]);
}

void fw_callgrind_lines_add_call(fw_callgrind_lines *lines, uint32_t function, uint32_t callee,
                                 fw_callgrind_name file, const fw_callgrind_costs *costs)
{
    fw_node_id row = row_of(lines->costs, function, file, fw_callgrind_line(costs));
    fw_tree_add(lines->costs, 0, fw_tree_child(lines->costs, row, callee),
                costs->count > 0 ? costs->values[0] : 0);
}

/* `row` is that of a line. The place that Xdebug gives for a built-in is where it was called. */
static fw_frame_id frame_at(const fw_callgrind_lines *lines, fw_frame_id function,
                            const fw_callgrind_names *names, fw_node row)
{
    fw_reader *reader = lines->header->reader;
    fw_slice path = fw_callgrind_names_text(names, lines->costs->nodes[row.parent].frame);
    if (path.size == 0 || fw_slice_is(path, "???") ||
        fw_profile_frame(reader->profile, function)->kind == FW_KIND_BUILTIN)
        return function;
    g_autofree char *file = fw_reader_text(reader, path);
    return fw_frames_at_line(&reader->profile->frames, function, file, (int)row.frame);
}

void fw_callgrind_lines_share(const fw_callgrind_lines *lines,
                              const fw_callgrind_functions *functions,
                              const fw_callgrind_names *names)
{
    enum {
        FUNCTION = 1,
        FILE_NAME,
        LINE,
        CALLEE
    };
    const fw_tree *costs = lines->costs;
    fw_reader *reader = lines->header->reader;
    fw_line_shares *shares = reader->line_shares = fw_line_shares_new(reader->pool, false);
    g_autofree uint32_t *depths = fw_tree_depths(costs);
    g_autofree fw_frame_id *owners = g_new0(fw_frame_id, costs->count);
    g_autofree fw_frame_id *variants = g_new0(fw_frame_id, costs->count);
    for (fw_node_id id = 1; id < costs->count; id++) {
        fw_node row = costs->nodes[id];
        bool names_function = depths[id] == FUNCTION || depths[id] == CALLEE;
        owners[id] = names_function ? fw_callgrind_functions_get(functions, row.frame)->frame
                                    : owners[row.parent];
        if (depths[id] == CALLEE)
            fw_line_shares_add_site(shares, owners[row.parent], owners[id], variants[row.parent],
                                    costs->self[0][id]);
        if (depths[id] != LINE)
            continue;
        variants[id] = frame_at(lines, owners[id], names, row);
        for (int column = 0; column < costs->columns; column++)
            fw_line_shares_add(shares, owners[id], variants[id], column, costs->self[column][id]);
    }
}
