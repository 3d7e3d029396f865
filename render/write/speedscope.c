/* speedscope's JSON: a sampled profile with one sample for each distinct stack. */
#include "base/json_writer.h"
#include "transform/caption.h"
#include "write/outline.h"
#include "write/writer.h"

typedef struct writing {
    const fw_selection *selection;
    const fw_outline *outline;
    const double *totals;
    fw_json_writer *json;
} writing;

static json_t *list_frames(const writing *w)
{
    json_t *frames = json_array();
    for (unsigned i = 0; i < w->outline->frames->len; i++) {
        const fw_frame *frame = fw_profile_frame(w->selection->profile,
                                                 g_array_index(w->outline->frames, fw_frame_id, i));
        json_array_append_new(
            frames, json_pack("{s:s, s:s*, s:o*, s:o*}", "name", frame->name, "file",
                              *fw_frame_file(frame) ? fw_frame_file(frame) : NULL, "line",
                              fw_frame_line(frame) ? json_integer(fw_frame_line(frame)) : NULL,
                              "col", frame->column ? json_integer(frame->column) : NULL));
    }
    return frames;
}

/* The stacks below `base`. There can be millions of numbers, so they are not made into json_t. */
static void write_stacks(const writing *w, fw_node_id base)
{
    const fw_tree *tree = &w->selection->profile->tree;
    const double *self = tree->self[w->selection->column];
    g_autoptr(GString) stack = g_string_new(NULL); /* ",0,5,2" */
    g_autoptr(GString) weights = g_string_new(NULL);
    fw_walk walk = {tree, w->outline->links, base, true};
    fw_json_open(w->json, "samples", "[");
    while (fw_walk_next(&walk) && walk.node != base && !w->json->sink->error) {
        if (!walk.entering) {
            g_string_truncate(stack, stack->len - 1 -
                                         fw_slice_after_last(fw_slice_of_buffer(stack), ',').size);
            continue;
        }
        g_string_append_printf(stack, ",%u", w->outline->positions[tree->nodes[walk.node].frame]);
        if (self[walk.node] == 0)
            continue;
        g_autofree char *weight = fw_format_exactly(self[walk.node]);
        g_string_append_printf(weights, "%s%s", weights->len > 0 ? "," : "", weight);
        fw_json_add_numbers(w->json, NULL, stack->str + 1);
    }
    fw_json_close(w->json, "]");
    fw_json_add_numbers(w->json, "weights", weights->str);
}

static void write_profile(const writing *w, const char *name, fw_node_id base)
{
    fw_unit unit = w->selection->metric.unit;
    json_auto_t *head = json_pack("{s:s, s:s, s:s, s:i, s:o}", "type", "sampled", "name", name,
                                  "unit", unit == FW_UNIT_COUNT ? "none" : fw_unit_name(unit),
                                  "startValue", 0, "endValue", fw_number_to_json(w->totals[base]));
    fw_json_open(w->json, NULL, "{");
    fw_json_add_members(w->json, head);
    write_stacks(w, base);
    fw_json_close(w->json, "}");
}

/* Whether a profile for each thread would read back to the same stacks. */
static bool splits_into_threads(const writing *w)
{
    const fw_profile *profile = w->selection->profile;
    const fw_link *links = w->outline->links;
    size_t threads = 0;
    for (fw_node_id node = links[FW_ROOT].first_child; node; node = links[node].next_sibling) {
        if (fw_profile_frame(profile, profile->tree.nodes[node].frame)->kind != FW_KIND_THREAD ||
            profile->tree.self[w->selection->column][node] != 0)
            return false;
        threads++;
    }
    return threads > 1;
}

static void write_threads(const writing *w)
{
    const fw_profile *profile = w->selection->profile;
    const fw_link *links = w->outline->links;
    for (fw_node_id node = links[FW_ROOT].first_child; node; node = links[node].next_sibling)
        write_profile(w, fw_profile_frame(profile, profile->tree.nodes[node].frame)->name, node);
}

bool fw_write_speedscope(const fw_selection *selection, fw_sink *sink,
                         G_GNUC_UNUSED fw_error **error)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    fw_outline outline = fw_outline_of(pool, selection->profile, &selection->column, 1);
    g_autofree double *totals = fw_tree_totals(&selection->profile->tree, selection->column);
    g_autofree char *title = fw_caption_title(selection);
    fw_json_writer json = {sink, .flags = JSON_COMPACT | JSON_ENSURE_ASCII};
    writing w = {selection, &outline, totals, &json};

    json_auto_t *head =
        json_pack("{s:s, s:s, s:s*, s:{s:o}}", "$schema",
                  "https://www.speedscope.app/file-format-schema.json", "exporter", "flamewright",
                  "name", *title ? title : NULL, "shared", "frames", list_frames(&w));
    fw_json_open(&json, NULL, "{");
    fw_json_add_members(&json, head);
    fw_json_open(&json, "profiles", "[");
    if (splits_into_threads(&w))
        write_threads(&w);
    else
        write_profile(&w, selection->metric.name, FW_ROOT);
    fw_json_close(&json, "]");
    fw_json_close(&json, "}");
    return true;
}
