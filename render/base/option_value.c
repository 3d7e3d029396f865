#include "base/option_value.h"

#include "base/error.h"
#include "base/nearest.h"
#include "base/printable.h"
#include "base/quantity.h"
#include "base/units.h"

#include <math.h>

char **fw_option_choices(const fw_option *option)
{
    if (option->set == fw_set_choice)
        return g_strsplit(option->argument, "|", -1);
    return option->list_choices ? option->list_choices() : NULL;
}

static bool refuse(const fw_setting *setting, const char *wanted, const char *hint,
                   fw_error **error)
{
    g_autofree char *value = fw_excerpt(fw_slice_of(setting->value));
    return fw_fail(error, FW_ERROR_USAGE, "--%s takes %s, not '%s'%s", setting->option->name,
                   wanted, value, hint);
}

bool fw_setting_refuse(const fw_setting *setting, const char *wanted, fw_error **error)
{
    return refuse(setting, wanted, "", error);
}

bool fw_setting_refuse_choice(const fw_setting *setting, fw_error **error)
{
    g_auto(GStrv) choices = fw_option_choices(setting->option);
    g_autofree char *list = g_strjoinv(", ", choices);
    g_autofree char *wanted = g_strconcat("one of ", list, NULL);
    g_autofree char *hint = fw_hint(setting->value, choices);
    return refuse(setting, wanted, hint, error);
}

bool fw_set_flag(const fw_setting *setting, fw_error **error)
{
    bool on = g_ascii_strcasecmp(setting->value, "true") == 0;
    if (!on && g_ascii_strcasecmp(setting->value, "false") != 0)
        return fw_setting_refuse(setting, "true or false", error);
    *(bool *)setting->field = on;
    return true;
}

bool fw_set_text(const fw_setting *setting, G_GNUC_UNUSED fw_error **error)
{
    *(const char **)setting->field = g_string_chunk_insert(setting->options->texts, setting->value);
    return true;
}

bool fw_set_choice(const fw_setting *setting, fw_error **error)
{
    g_auto(GStrv) choices = fw_option_choices(setting->option);
    for (unsigned i = 0; choices[i]; i++) {
        if (g_ascii_strcasecmp(choices[i], setting->value) == 0) {
            *(unsigned *)setting->field = i;
            return true;
        }
    }
    return fw_setting_refuse_choice(setting, error);
}

static bool read_in_range(const fw_setting *setting, bool whole, double *number, fw_error **error)
{
    const fw_option *option = setting->option;
    if (fw_slice_to_number(fw_slice_of(setting->value), number) && *number >= option->min &&
        *number <= option->max && (!whole || *number == floor(*number)))
        return true;

    g_autofree char *least = fw_format_exactly(option->min);
    g_autofree char *most = fw_format_exactly(option->max);
    g_autofree char *wanted =
        g_strdup_printf("a %s from %s to %s", whole ? "whole number" : "number", least, most);
    return fw_setting_refuse(setting, wanted, error);
}

bool fw_set_integer(const fw_setting *setting, fw_error **error)
{
    double number = 0;
    if (!read_in_range(setting, true, &number, error))
        return false;
    *(int *)setting->field = (int)number;
    return true;
}

bool fw_set_amount(const fw_setting *setting, fw_error **error)
{
    fw_setting number = *setting;
    if (g_ascii_strcasecmp(setting->value, "all") == 0)
        number.value = "0";
    return fw_set_integer(&number, error);
}

bool fw_set_number(const fw_setting *setting, fw_error **error)
{
    double number = 0;
    if (!read_in_range(setting, false, &number, error))
        return false;
    *(double *)setting->field = number;
    return true;
}

bool fw_set_min_width(const fw_setting *setting, fw_error **error)
{
    fw_slice text = fw_slice_of(setting->value);
    fw_min_width width = {.is_percent = fw_slice_strip_suffix(&text, "%")};
    if (!fw_slice_to_number(text, &width.amount))
        return fw_setting_refuse(setting, "pixels, such as 0.5, or a share, such as 0.1%", error);
    *(fw_min_width *)setting->field = width;
    return true;
}

bool fw_set_encoding(const fw_setting *setting, fw_error **error)
{
    g_autofree char *converted = g_convert("", 0, "UTF-8", setting->value, NULL, NULL, NULL);
    if (!converted)
        return fw_setting_refuse(setting, "a name that `iconv -l` lists, such as UTF-16 or latin1",
                                 error);
    return fw_set_text(setting, error);
}

static bool read_side(const fw_option *option, fw_slice text, double *side)
{
    return fw_slice_to_number(fw_slice_trim(text), side) && *side == floor(*side) &&
           *side >= option->min && *side <= option->max;
}

bool fw_set_size(const fw_setting *setting, fw_error **error)
{
    const char *text = setting->value;
    const char *cross = strpbrk(text, "xX");
    fw_size size;
    if (!cross || !read_side(setting->option, fw_slice_between(text, cross), &size.width) ||
        !read_side(setting->option, fw_slice_of(cross + 1), &size.height))
        return fw_setting_refuse(setting, "pixels, such as 1280x720, from 50 to 100000 a side",
                                 error);
    *(fw_size *)setting->field = size;
    return true;
}

bool fw_set_paint(const fw_setting *setting, fw_error **error)
{
    g_autofree char *lower = g_ascii_strdown(setting->value, -1);
    fw_slice digits = fw_slice_of(lower);
    fw_slice_strip_prefix(&digits, "#");
    fw_paint paint = {FW_PAINT_NONE, 0};
    if (digits.size == strlen("rrggbb") && fw_slice_is_hex(digits))
        paint = (fw_paint){FW_PAINT_RGB, (uint32_t)g_ascii_strtoull(digits.data, NULL, 16)};
    else if (!g_str_equal(lower, "none") && !g_str_equal(lower, "transparent"))
        return fw_setting_refuse(setting, "a colour, such as #f6f8fa, or none", error);
    *(fw_paint *)setting->field = paint;
    return true;
}

bool fw_set_instant(const fw_setting *setting, fw_error **error)
{
    fw_instant instant;
    if (!fw_instant_parse(setting->value, &instant))
        return fw_setting_refuse(setting, "a time, such as 1.5s or 200ms, or a share, such as 25%",
                                 error);
    *(fw_instant *)setting->field = instant;
    return true;
}

bool fw_set_sandwich(const fw_setting *setting, fw_error **error)
{
    setting->options->view = FW_VIEW_SANDWICH;
    return fw_set_text(setting, error);
}

static bool set_percent(const fw_setting *setting, double most, const char *wanted,
                        fw_error **error)
{
    fw_slice text = fw_slice_of(setting->value);
    fw_slice_strip_suffix(&text, "%");
    double percent = 0;
    if (!fw_slice_to_number(text, &percent) || percent > most)
        return fw_setting_refuse(setting, wanted, error);
    *(double *)setting->field = percent;
    return true;
}

bool fw_set_percent(const fw_setting *setting, fw_error **error)
{
    return set_percent(setting, 100, "a share from 0% to 100%", error);
}

bool fw_set_increase(const fw_setting *setting, fw_error **error)
{
    return set_percent(setting, G_MAXDOUBLE, "a percentage of 0% or more, such as 5%", error);
}

bool fw_set_kinds(const fw_setting *setting, fw_error **error)
{
    fw_kind kind = fw_kind_named(fw_slice_of(setting->value));
    if (kind == FW_KIND_UNKNOWN)
        return fw_setting_refuse_choice(setting, error);
    *(fw_kinds *)setting->field |= (fw_kinds)1 << kind;
    return true;
}

static bool add_pattern(const fw_setting *setting, const char *expression, const char *text,
                        fw_error **error)
{
    fw_pattern **end = setting->field;
    while (*end)
        end = &(*end)->next;
    *end = fw_pattern_new(setting->option->name, expression, error);
    if (*end)
        (*end)->text = g_strdup(text);
    return *end != NULL;
}

bool fw_set_patterns(const fw_setting *setting, fw_error **error)
{
    return add_pattern(setting, setting->value, NULL, error);
}

/* In all of these, any other "=" belongs to the pattern, as in "tid=\d+" or "(?=x)". */

bool fw_set_renames(const fw_setting *setting, fw_error **error)
{
    const char *equals = strrchr(setting->value, '=');
    if (!equals || equals == setting->value || !g_regex_check_replacement(equals + 1, NULL, NULL))
        return fw_setting_refuse(setting, "PATTERN=TEXT, where \\1 in TEXT is the first group",
                                 error);
    g_autofree char *expression = g_strndup(setting->value, (size_t)(equals - setting->value));
    return add_pattern(setting, expression, equals + 1, error);
}

bool fw_set_named_patterns(const fw_setting *setting, fw_error **error)
{
    const char *equals = strchr(setting->value, '=');
    if (!equals || equals == setting->value || !equals[1])
        return fw_setting_refuse(setting, setting->option->argument, error);
    g_autofree char *name = g_strndup(setting->value, (size_t)(equals - setting->value));
    return add_pattern(setting, equals + 1, name, error);
}

bool fw_set_budgets(const fw_setting *setting, fw_error **error)
{
    const char *equals = strrchr(setting->value, '=');
    fw_quantity limit;
    if (!equals || equals == setting->value || !fw_quantity_parse(equals + 1, &limit))
        return fw_setting_refuse(
            setting, "PATTERN=LIMIT, with a limit such as 5%, 200ms, 12MiB or 500", error);
    g_autofree char *expression = g_strndup(setting->value, (size_t)(equals - setting->value));
    return add_pattern(setting, expression, equals + 1, error);
}
