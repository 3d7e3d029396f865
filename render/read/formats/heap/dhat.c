/* Valgrind's DHAT and Rust's dhat crate: JSON with the figures of each stack that allocated. */
#include "read/formats/heap/frame.h"
#include "read/reader/format.h"
#include "read/reader/stack.h"
#include "read/syntax/value.h"

typedef struct measure {
    const char *key, *name;
    fw_unit unit;
} measure;

/* Each stack's own maximum is left out, since those fall at different moments. */
static const measure measures[] = {
    {"tb", "allocated", FW_UNIT_BYTES}, {"tbk", "allocations", FW_UNIT_COUNT},
    {"gb", "peak", FW_UNIT_BYTES},      {"gbk", "peak-blocks", FW_UNIT_COUNT},
    {"eb", "unfreed", FW_UNIT_BYTES},   {"ebk", "unfreed-blocks", FW_UNIT_COUNT},
    {"rb", "read", FW_UNIT_BYTES},      {"wb", "written", FW_UNIT_BYTES},
};

static void add_metrics(fw_profile *profile, fw_slice mode, fw_value first)
{
    static const measure copies[] = {{"tb", "copied", FW_UNIT_BYTES},
                                     {"tbk", "copies", FW_UNIT_COUNT}};
    static const measure events[] = {{"tb", "units", FW_UNIT_COUNT},
                                     {"tbk", "events", FW_UNIT_COUNT}};
    const measure *totals = fw_slice_is(mode, "copy")       ? copies
                            : fw_slice_ends(mode, "ad-hoc") ? events
                                                            : measures;
    for (size_t i = 0; i < G_N_ELEMENTS(measures); i++) {
        measure m = i < G_N_ELEMENTS(copies) ? totals[i] : measures[i];
        if (i > 0 && fw_value_get(first, m.key).type == FW_VALUE_NONE)
            continue;
        int column = fw_profile_ensure_metric(profile, m.name, m.unit, FW_ROLE_WEIGHT);
        fw_profile_metric(profile, column)->alias = m.key;
    }
}

static bool is_of_tool(fw_slice frame)
{
    return fw_slice_find(frame, "vgpreload_") || fw_slice_find(frame, "(vg_replace_") ||
           fw_slice_find(frame, "<dhat::Alloc ");
}

/* `frames` has those of `table` that were met already. */
static void push_stack(fw_stack *stack, fw_value positions, fw_value table, fw_frame_id *frames)
{
    for (uint32_t i = 0; i < fw_value_length(positions); i++) {
        uint32_t at = (uint32_t)fw_value_int(positions.items[i]);
        at = at < fw_value_length(table) ? at : 0;
        fw_slice text = at > 0 ? fw_value_text(table.items[at]) : fw_slice_of("");
        if (at == 0)
            fw_log_repair(stack->reader->log, 1, "a frame that is missing is unknown");
        if (i == 0 && positions.size > 1 && is_of_tool(text))
            continue;
        frames[at] = frames[at] ? frames[at] : fw_heap_frame(stack->reader, text);
        fw_stack_push(stack, frames[at]);
    }
}

static void read_dhat(fw_reader *reader)
{
    fw_profile *profile = reader->profile;
    fw_value document = fw_value_read_json(reader->pool, reader->lines.source);
    fw_value points = fw_value_get(document, "pps");
    fw_value table = fw_value_get(document, "ftbl");
    add_metrics(profile, fw_value_text_of(document, "mode"), fw_value_at(points, 0));
    if (fw_value_length(points) > 0 && fw_value_length(table) == 0)
        fw_log_fail(reader->log, 0,
                    "the file is truncated before the names of its frames; record it again");

    fw_frame_id *frames = FW_POOL_ZEROS(reader->pool, fw_frame_id, fw_value_length(table) + 1);
    fw_stack stack = fw_stack_new(reader);
    for (uint32_t i = 0; i < fw_value_length(points) && !reader->log->error; i++) {
        push_stack(&stack, fw_value_get(points.items[i], "fs"), table, frames);
        fw_node_id node = fw_stack_plant(&stack, FW_ROOT);
        for (int column = 0; column < profile->tree.columns; column++) {
            double weight =
                fw_value_number_of(points.items[i], fw_profile_metric(profile, column)->alias);
            fw_tree_add(&profile->tree, column, node, fw_reader_weight(reader, weight));
        }
    }
    fw_value_expect_end(reader->lines.source);
}

static const char *const marks[] = {"dhatFileVersion", NULL};

const fw_format fw_format_dhat = {"dhat", read_dhat, .json_marks = marks};
