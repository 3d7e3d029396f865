#include "source/line_costs.h"

#include "model/names/place.h"
#include "transform/lines.h"

fw_selection *fw_select_lines(fw_pool *pool, const fw_selection *selection)
{
    fw_select_settings settings = fw_with_lines(selection->settings);
    settings.messages = (fw_messages){0};
    if (!fw_profile_has_lines(selection->original))
        return NULL;
    fw_use use = selection->is_diff ? FW_USE_DIFF : FW_USE_SHARES;
    return fw_pool_keep(pool, fw_selection_new(selection->original, &settings, use, NULL),
                        (GDestroyNotify)fw_selection_free);
}

/* The frame with any place taken out of its name. New texts go into `texts`. */
static fw_frame without_placed_name(fw_frame frame, GStringChunk *texts)
{
    fw_placed_name place;
    bool has_place = frame.is_line ? frame.sampled_line > 0 : !*frame.file;
    if (!has_place || !fw_split_place(frame.name, &place))
        return frame;
    frame.name = g_string_chunk_insert_len(texts, place.function.data, (gssize)place.function.size);
    if (!frame.is_line) {
        frame.file = g_string_chunk_insert_len(texts, place.file.data, (gssize)place.file.size);
        frame.sampled_line = place.line;
    }
    return frame;
}

static int compare_lines(gconstpointer left, gconstpointer right)
{
    const fw_line_cost *a = left;
    const fw_line_cost *b = right;
    if (a->function != b->function)
        return a->function < b->function ? -1 : 1;
    int order = strcmp(a->file, b->file);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

/* For each frame, the first frame of its class. There are no more classes than frames. */
static fw_cost *costs_by(const fw_profile *profile, int column, const fw_frame_id *classes)
{
    uint32_t count = fw_frames_count(&profile->frames);
    g_autofree fw_frame_id *firsts = g_new0(fw_frame_id, count);
    g_autofree fw_frame_id *keys = g_new0(fw_frame_id, count);
    for (fw_frame_id id = 1; id < count; id++)
        keys[id] = firsts[classes[id]] = firsts[classes[id]] ? firsts[classes[id]] : id;
    g_autofree fw_cost *by_key = fw_costs(profile, column, keys);
    fw_cost *costs = g_new0(fw_cost, count);
    for (fw_frame_id class = 1; class < count; class ++)
        costs[class] = by_key[firsts[class]];
    return costs;
}

static fw_frame_id add_function(fw_frames *frames, fw_frame frame)
{
    fw_frame_id known = fw_frames_find_function(frames, &frame);
    return known ? known : fw_frames_add(frames, frame);
}

static void index_lines(fw_pool *pool, fw_line_costs *all)
{
    uint32_t count = fw_frames_count(&all->functions);
    g_array_sort(all->lines, compare_lines);
    all->firsts = FW_POOL_ZEROS(pool, uint32_t, count + 1);
    for (unsigned i = 0; i < all->lines->len; i++) {
        const fw_line_cost *line = &g_array_index(all->lines, fw_line_cost, i);
        all->firsts[line->function + 1]++;
        all->has_callers |= line->cost.total != line->cost.self;
    }
    for (fw_frame_id id = 1; id <= count; id++)
        all->firsts[id] += all->firsts[id - 1];
}

fw_line_costs *fw_line_costs_new(fw_pool *pool, const fw_profile *profile, int column)
{
    uint32_t count = fw_frames_count(&profile->frames);
    fw_line_costs *all =
        FW_POOL_NEW(pool, fw_line_costs, .lines = fw_pool_array(pool, sizeof(fw_line_cost)));
    fw_frames lines;
    fw_frames_init(pool, &lines);
    fw_frames_init(pool, &all->functions);
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
    g_autofree fw_frame_id *function_of = g_new0(fw_frame_id, count);
    g_autofree fw_frame_id *line_of = g_new0(fw_frame_id, count);
    for (fw_frame_id id = 1; id < count; id++) {
        fw_frame frame = without_placed_name(*fw_profile_frame(profile, id), texts);
        function_of[id] = add_function(&all->functions, fw_frame_without_line(frame));
        frame.is_line = true;
        line_of[id] = add_function(&lines, frame);
    }

    all->costs = fw_pool_take(pool, costs_by(profile, column, function_of));
    g_autofree fw_cost *costs = costs_by(profile, column, line_of);
    for (fw_frame_id id = 1; id < fw_frames_count(&lines); id++) {
        const fw_frame *frame = fw_frames_get(&lines, id);
        fw_frame function = fw_frame_without_line(*frame);
        fw_line_cost line = {fw_frames_find_function(&all->functions, &function),
                             fw_frame_file(frame), frame->sampled_line, costs[id]};
        if (line.number > 0 && line.cost.total > 0)
            g_array_append_val(all->lines, line);
    }
    index_lines(pool, all);
    return all;
}

fw_frame_id fw_line_costs_find(const fw_line_costs *costs, const fw_frame *frame)
{
    g_autoptr(GStringChunk) texts = g_string_chunk_new(64);
    fw_frame function = fw_frame_without_line(without_placed_name(*frame, texts));
    fw_frame_id found = fw_frames_find_function(&costs->functions, &function);
    return costs->firsts[found + 1] > costs->firsts[found] ? found : FW_ROOT_FRAME;
}
