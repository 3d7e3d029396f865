#include "options/options.h"

#include "base/limits.h"
#include "layout/preset.h"
#include "layout/view.h"
#include "options/value.h"

static const fw_settings defaults = {
    .read = {.merge.max_nodes = FW_DEFAULT_MAX_NODES, .unit = FW_GIVEN_NONE},
    .select.threads = FW_THREADS_DEFAULT,
    .graph = {.view = &fw_view_flame, .pins = -1},
    .page = {.preset = FW_PRESET_NONE, .min_width.amount = 0.5, .detail = -1},
    .report = {.judge.max_increase = 10, .top = -1, .min_share = -1},
};

static void copy_values(fw_settings *copy, const fw_settings *from)
{
    *copy = *from;
    copy->texts = g_string_chunk_new(256);
    const fw_option *option = NULL;
    for (size_t i = 0; (option = fw_option_at(i)); i++) {
        fw_pattern **patterns = G_STRUCT_MEMBER_P(copy, option->offset);
        const char **text = G_STRUCT_MEMBER_P(copy, option->offset);
        if (option->holds == FW_HOLDS_PATTERNS)
            *patterns = fw_pattern_copy(*patterns);
        else if (option->holds == FW_HOLDS_TEXT && *text)
            *text = g_string_chunk_insert(copy->texts, *text);
    }
}

static void clear_values(fw_settings *settings)
{
    const fw_option *option = NULL;
    for (size_t i = 0; (option = fw_option_at(i)); i++)
        if (option->holds == FW_HOLDS_PATTERNS)
            fw_pattern_free(G_STRUCT_MEMBER(fw_pattern *, settings, option->offset));
    g_string_chunk_free(settings->texts);
}

fw_options *fw_options_new(void)
{
    fw_options *options = g_new(fw_options, 1);
    copy_values(&options->given, &defaults);
    return options;
}

void fw_options_free(fw_options *options)
{
    if (options)
        clear_values(&options->given);
    g_free(options);
}

void fw_options_on_message(fw_options *options, fw_message_fn *callback, void *closure)
{
    options->given.read.merge.messages.callback = callback;
    options->given.read.merge.messages.closure = closure;
}

void fw_options_on_progress(fw_options *options, fw_progress_fn *callback, void *closure)
{
    options->given.read.on_progress = callback;
    options->given.read.progress_closure = closure;
}

static fw_need need_for_lines(const fw_settings *s)
{
    if (s->select.lines == FW_LINES_APART || s->graph.view->shows_lines || s->report.source.folders)
        return FW_NEEDED;
    if (s->read.merge.lossless) /* which keeps them anyway, so to ask as well is to insist */
        return s->read.lines == FW_UNUSED ? FW_IF_EASY : FW_NEEDED;
    return s->read.lines;
}

bool fw_options_need_lines(const fw_options *options)
{
    return options && need_for_lines(&options->given) == FW_NEEDED;
}

/* What a later stage needs and only a reader can keep. */
static void plan_reading(fw_settings *s)
{
    s->read.merge.all_metrics = s->report.all_metrics;
    s->read.keeps_thread_ids = s->select.threads == FW_THREADS_ID;
    if (s->report.calls || s->graph.view->shows_time)
        s->read.time = FW_NEEDED;
    s->read.lines = need_for_lines(s);
}

static void share_values(fw_settings *s)
{
    s->select.messages = s->read.merge.messages;
    s->select.metric = s->read.merge.metric;
    s->select.max_nodes = s->read.merge.max_nodes;
    s->select.raw_names = s->read.raw_names;
    s->select.range = s->read.range;
    s->select.needs_cut_input = s->read.label || fw_time_is_limited(s->read.range);
    s->report.max_depth = s->page.max_depth;
    s->report.judge.min_share = s->report.min_share;
    s->report.judge.by_state = s->select.split_states;
    s->report.source.top = s->report.top;
    s->graph.source = s->report.source;
    s->graph.judge = s->report.judge;
    if (s->graph.total.unit == FW_UNIT_COUNT)
        s->graph.total.amount *= fw_given_scale(s->read.unit);
}

fw_settings *fw_settings_new(const fw_options *options)
{
    fw_settings *s = g_new(fw_settings, 1);
    copy_values(s, options ? &options->given : &defaults);
    plan_reading(s);
    share_values(s);
    s->classic.theme = fw_page_theme(&s->page);
    s->graph.stylist = fw_classic_start(&s->classic, &s->select, s->texts);
    return s;
}

void fw_settings_free(fw_settings *settings)
{
    if (settings)
        clear_values(settings);
    g_free(settings);
}
