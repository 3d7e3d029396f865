/* Each of these becomes an ordinary option or a setting of the stylist, or has nothing to do. */
#include "classic/options.h"

#include "classic/name.h"
#include "classic/scheme.h"
#include "classic/side_file.h"
#include "classic/stylist.h"

static void keep(const fw_setting *setting, const char *name, const char *value)
{
    fw_options_style(setting->options, &fw_classic_stylist, name, value);
}

/* Checks and converts the value as `set` does, but into `result`. */
static bool read_as(fw_set_fn *set, const fw_setting *setting, void *result, fw_error **error)
{
    fw_setting diverted = *setting;
    diverted.field = result;
    return set(&diverted, error);
}

static bool keep_flag(const fw_setting *setting, fw_error **error)
{
    bool on = false;
    if (!read_as(fw_set_flag, setting, &on, error))
        return false;
    keep(setting, setting->option->name, on ? "" : NULL);
    return true;
}

static bool ignore_flag(const fw_setting *setting, fw_error **error)
{
    return read_as(fw_set_flag, setting, &(bool){false}, error);
}

static bool ignore_number(const fw_setting *setting, fw_error **error)
{
    return read_as(fw_set_number, setting, &(double){0}, error);
}

static bool set_colors(const fw_setting *setting, fw_error **error)
{
    if (!fw_scheme_named(setting->value) && g_ascii_strcasecmp(setting->value, "auto") != 0)
        return fw_setting_refuse_choice(setting, error);
    keep(setting, "colors", setting->value);
    return true;
}

static bool set_bgcolors(const fw_setting *setting, fw_error **error)
{
    if (!fw_gradient_named(setting->value))
        return fw_set_paint(setting, NULL) ||
               fw_setting_refuse(setting, "yellow, blue, green, grey, #rrggbb or none", error);
    setting->options->background = (fw_paint){FW_PAINT_DEFAULT, 0};
    keep(setting, "bgcolors", setting->value);
    return true;
}

/* The file is read now, and once, because it may be a pipe. */
static bool set_nameattr(const fw_setting *setting, fw_error **error)
{
    g_autofree char *text = fw_side_file_read(setting->value, error);
    if (!text)
        return false;
    keep(setting, "nameattr", setting->value);
    keep(setting, "nameattr-text", text);
    return true;
}

static bool set_flamechart(const fw_setting *setting, fw_error **error)
{
    bool on = false;
    if (!read_as(fw_set_flag, setting, &on, error))
        return false;
    if (on || setting->options->view == FW_VIEW_CHART)
        setting->options->view = on ? FW_VIEW_CHART : FW_VIEW_FLAME;
    return true;
}

/* --root does the cutting, once the stylist has left each stack only its deepest base. */
static bool add_base(const fw_setting *setting, fw_error **error)
{
    fw_slice name = fw_slice_of(setting->value);
    fw_classic_take_suffix(&name);
    g_autofree char *shown = fw_classic_shown(name, setting->options);
    g_autofree char *escaped = g_regex_escape_string(shown, -1);
    g_autofree char *pattern = g_strconcat("^", escaped, "$", NULL);
    if (!fw_options_set(setting->options, "root", pattern, error))
        return false;

    g_autofree char *lines =
        g_strconcat(shown, "\n", fw_classic_setting(setting->options, "base"), NULL);
    keep(setting, "base", lines);
    return true;
}

#define CLASSIC .group = "From flamegraph.pl and inferno", .commands = "draw"

static const fw_option table[] = {
    {"colors", "PALETTE", "auto, hot, mem, io, java, js...; a wrong name lists all", CLASSIC,
     .set = set_colors, .list_choices = fw_scheme_names},
    {"bgcolors", "COLOUR", "yellow, blue, green, grey, #rrggbb or none", CLASSIC,
     FW_OPTION_FIELD(set_bgcolors, background)},
    {"nameattr", "FILE", "tooltips, links and attributes, by function", CLASSIC,
     .set = set_nameattr},
    {"base", "FUNCTION", "keep stacks from their deepest call of it on", CLASSIC, .set = add_base,
     .adds = true},
    {"fontwidth", "F", "no effect: labels are measured", CLASSIC, .set = ignore_number,
     .max = 1000},
    {"flamechart", NULL, "the same as --view chart", CLASSIC, .set = set_flamechart},
    {"cp", NULL, "keep each function's colour in ./palette.map", CLASSIC, .set = keep_flag},
    {"hash", NULL, "give like names like shades", CLASSIC, .set = keep_flag},
    {"random", NULL, "shuffle the shades", CLASSIC, .set = keep_flag},
    {"deterministic", NULL, "shade by a hash of the whole name", CLASSIC, .set = keep_flag},
    {"colordiffusion", NULL, "the heavier a function, the redder", CLASSIC, .set = keep_flag},
    {"no-javascript", NULL, "the same as --no-script", CLASSIC,
     FW_OPTION_FIELD(fw_set_flag, no_script)},
    {"no-sort", NULL, "no effect: input may come in any order", CLASSIC, .set = ignore_flag},
    {"pretty-xml", NULL, "no effect: each frame has a line", CLASSIC, .set = ignore_flag},
    {"truncate-text-right", NULL, "no effect: labels are cut at the end", CLASSIC,
     .set = ignore_flag},
    {"verbose", NULL, "no effect: every message is printed", CLASSIC, .set = ignore_flag},
};

const fw_option_table fw_classic_options = {table, G_N_ELEMENTS(table)};
