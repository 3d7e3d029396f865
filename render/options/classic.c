/* The options that exist for the sake of flamegraph.pl's and inferno-flamegraph's users. */
#include "classic/scheme.h"
#include "classic/side_file.h"
#include "layout/view.h"
#include "options/table.h"

static bool ignore_flag(const fw_assignment *assignment, fw_error **error)
{
    return fw_read_flag(assignment, &(bool){false}, error);
}

static bool ignore_number(const fw_assignment *assignment, fw_error **error)
{
    fw_assignment diverted = *assignment;
    diverted.field = &(double){0};
    return fw_set_number(&diverted, error);
}

static bool set_colors(const fw_assignment *assignment, fw_error **error)
{
    if (!fw_scheme_named(assignment->value) && g_ascii_strcasecmp(assignment->value, "auto") != 0)
        return fw_assignment_refuse_choice(assignment, error);
    return fw_set_text(assignment, error);
}

static bool set_bgcolors(const fw_assignment *assignment, fw_error **error)
{
    fw_assignment background = *assignment;
    background.field = &assignment->settings->page.background;
    if (!fw_gradient_named(assignment->value))
        return fw_set_paint(&background, NULL) ||
               fw_assignment_refuse(assignment, "yellow, blue, green, grey, #rrggbb or none",
                                    error);
    assignment->settings->page.background = (fw_paint){FW_PAINT_DEFAULT, 0};
    return fw_set_text(assignment, error);
}

/* The file is read now, and once, because it may be a pipe. */
static bool set_nameattr(const fw_assignment *assignment, fw_error **error)
{
    g_autofree char *text = fw_side_file_read(assignment->value, error);
    if (!text)
        return false;
    assignment->settings->classic.nameattr_text =
        g_string_chunk_insert(assignment->settings->texts, text);
    return fw_set_text(assignment, error);
}

static bool set_flamechart(const fw_assignment *assignment, fw_error **error)
{
    bool on = false;
    if (!fw_read_flag(assignment, &on, error))
        return false;
    if (on || assignment->settings->graph.view == &fw_view_chart)
        assignment->settings->graph.view = on ? &fw_view_chart : &fw_view_flame;
    return true;
}

static bool add_base(const fw_assignment *assignment, fw_error **error)
{
    const char *earlier = assignment->settings->classic.bases;
    g_autofree char *lines =
        g_strconcat(earlier ? earlier : "", earlier ? "\n" : "", assignment->value, NULL);
    fw_assignment all = *assignment;
    all.value = lines;
    return fw_set_text(&all, error);
}

#define FLAG(field) FW_OPTION_FIELD(fw_set_flag, classic.field)
#define CLASSIC .group = "From flamegraph.pl and inferno", .commands = "draw"

static const fw_option table[] = {
    {"colors", "PALETTE", "auto, hot, mem, io, java, js...; a wrong name lists all", CLASSIC,
     FW_OPTION_FIELD(set_colors, classic.colors), .list_choices = fw_scheme_names},
    {"bgcolors", "COLOUR", "yellow, blue, green, grey, #rrggbb or none", CLASSIC,
     FW_OPTION_FIELD(set_bgcolors, classic.bgcolors)},
    {"nameattr", "FILE", "tooltips, links and attributes, by function", CLASSIC,
     FW_OPTION_FIELD(set_nameattr, classic.nameattr)},
    {"base", "FUNCTION", "keep stacks from their deepest call of it on", CLASSIC,
     FW_OPTION_FIELD(add_base, classic.bases), .adds = true},
    {"fontwidth", "F", "no effect: labels are measured", CLASSIC, .set = ignore_number,
     .max = 1000},
    {"flamechart", NULL, "the same as --view chart", CLASSIC, .set = set_flamechart},
    {"cp", NULL, "keep each function's colour in ./palette.map", CLASSIC, FLAG(cp)},
    {"hash", NULL, "give like names like shades", CLASSIC, FLAG(hash)},
    {"random", NULL, "shuffle the shades", CLASSIC, FLAG(random)},
    {"deterministic", NULL, "shade by a hash of the whole name", CLASSIC, FLAG(deterministic)},
    {"colordiffusion", NULL, "the heavier a function, the redder", CLASSIC, FLAG(colordiffusion)},
    {"no-javascript", NULL, "the same as --no-script", CLASSIC,
     FW_OPTION_FIELD(fw_set_flag, page.no_script)},
    {"no-sort", NULL, "no effect: input may come in any order", CLASSIC, .set = ignore_flag},
    {"pretty-xml", NULL, "no effect: each frame has a line", CLASSIC, .set = ignore_flag},
    {"truncate-text-right", NULL, "no effect: labels are cut at the end", CLASSIC,
     .set = ignore_flag},
    {"verbose", NULL, "no effect: every message is printed", CLASSIC, .set = ignore_flag},
};

const fw_option_table fw_classic_options = {table, G_N_ELEMENTS(table)};
