#include "model/frame.h"

#include <glib.h>
#include <string.h>

static int compare_numbers(int a, int b)
{
    return (a > b) - (a < b);
}

static int compare_lines(const fw_frame *a, const fw_frame *b)
{
    int order = strcmp(a->sampled_file, b->sampled_file);
    if (order == 0)
        order = compare_numbers(a->sampled_line, b->sampled_line);
    return order ? order : compare_numbers(a->is_line, b->is_line);
}

int fw_frame_compare(const fw_frame *a, const fw_frame *b)
{
    int order = strcmp(a->name, b->name);
    if (order == 0)
        order = strcmp(a->file, b->file);
    if (order == 0)
        order = compare_numbers(a->line, b->line);
    if (order == 0)
        order = compare_numbers(a->column, b->column);
    if (order == 0)
        order = compare_numbers(a->by_line, b->by_line);
    if (order == 0)
        order = strcmp(a->module, b->module);
    if (order == 0)
        order = strcmp(a->thread, b->thread);
    if (order == 0)
        order = compare_numbers(a->is_implied, b->is_implied);
    if (order == 0)
        order = compare_numbers((int)a->kind, (int)b->kind);
    if (order == 0)
        order = compare_numbers((int)a->state, (int)b->state);
    if (order == 0)
        order = strcmp(a->minified, b->minified);
    return order ? order : compare_lines(a, b);
}

bool fw_frame_same_function(const fw_frame *a, const fw_frame *b)
{
    /* A thread is often named after a function or the program, and is neither. */
    return g_str_equal(a->name, b->name) && g_str_equal(a->file, b->file) &&
           a->by_line == b->by_line &&
           (!a->by_line || (a->line == b->line && a->column == b->column)) &&
           (!(a->is_line || b->is_line) || compare_lines(a, b) == 0) &&
           (a->kind == FW_KIND_THREAD) == (b->kind == FW_KIND_THREAD);
}

void fw_frame_keep_shared(fw_frame *shared, const fw_frame *frame)
{
    if (!fw_frame_same_function(shared, frame)) {
        shared->file = g_str_equal(shared->file, frame->file) ? shared->file : "";
        shared->line = shared->column = 0;
        shared->by_line = false;
    }
    if (!g_str_equal(shared->module, frame->module))
        shared->module = "";
}

char *fw_frame_short_location(const fw_frame *frame)
{
    g_autofree char *location = fw_frame_location(frame);
    return g_strdup(fw_slice_after_last(fw_slice_of(location), '/').data);
}

char *fw_frame_location(const fw_frame *frame)
{
    const char *file = fw_frame_file(frame);
    if (*file && fw_frame_line(frame) > 0)
        return g_strdup_printf("%s:%d", file, fw_frame_line(frame));
    return g_strdup(file);
}

const char *fw_state_name(fw_state state)
{
    static const char *const names[FW_STATE_COUNT] = {
        [FW_STATE_NONE] = "",
        [FW_STATE_INTERPRETED] = "interpreted",
        [FW_STATE_BASELINE] = "baseline",
        [FW_STATE_OPTIMIZED] = "optimized",
        [FW_STATE_INLINED] = "inlined",
    };
    return names[state];
}

fw_state fw_state_named(fw_slice name)
{
    fw_state state = FW_STATE_COUNT - 1;
    while (state > FW_STATE_NONE && !fw_slice_is(name, fw_state_name(state)))
        state--;
    return state;
}
