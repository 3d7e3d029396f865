#include "options/value.h"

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

static bool refuse(const fw_assignment *assignment, const char *wanted, const char *hint,
                   fw_error **error)
{
    g_autofree char *value = fw_excerpt(fw_slice_of(assignment->value));
    return fw_fail(error, FW_ERROR_USAGE, "--%s takes %s, not '%s'%s", assignment->option->name,
                   wanted, value, hint);
}

bool fw_assignment_refuse(const fw_assignment *assignment, const char *wanted, fw_error **error)
{
    return refuse(assignment, wanted, "", error);
}

bool fw_assignment_refuse_choice(const fw_assignment *assignment, fw_error **error)
{
    g_auto(GStrv) choices = fw_option_choices(assignment->option);
    g_autofree char *list = g_strjoinv(", ", choices);
    g_autofree char *wanted = g_strconcat("one of ", list, NULL);
    g_autofree char *hint = fw_hint(assignment->value, choices);
    return refuse(assignment, wanted, hint, error);
}

bool fw_read_flag(const fw_assignment *assignment, bool *flag, fw_error **error)
{
    bool on = g_ascii_strcasecmp(assignment->value, "true") == 0;
    if (!on && g_ascii_strcasecmp(assignment->value, "false") != 0)
        return fw_assignment_refuse(assignment, "true or false", error);
    *flag = on;
    return true;
}

bool fw_set_flag(const fw_assignment *assignment, fw_error **error)
{
    return fw_read_flag(assignment, assignment->field, error);
}

bool fw_set_text(const fw_assignment *assignment, G_GNUC_UNUSED fw_error **error)
{
    *(const char **)assignment->field =
        g_string_chunk_insert(assignment->settings->texts, assignment->value);
    return true;
}

bool fw_set_choice(const fw_assignment *assignment, fw_error **error)
{
    g_auto(GStrv) choices = fw_option_choices(assignment->option);
    for (unsigned i = 0; choices[i]; i++) {
        if (g_ascii_strcasecmp(choices[i], assignment->value) == 0) {
            *(unsigned *)assignment->field = i;
            return true;
        }
    }
    return fw_assignment_refuse_choice(assignment, error);
}

static bool read_in_range(const fw_assignment *assignment, bool whole, double *number,
                          fw_error **error)
{
    const fw_option *option = assignment->option;
    if (fw_slice_to_number(fw_slice_of(assignment->value), number) && *number >= option->min &&
        *number <= option->max && (!whole || *number == floor(*number)))
        return true;

    g_autofree char *least = fw_format_exactly(option->min);
    g_autofree char *most = fw_format_exactly(option->max);
    g_autofree char *wanted =
        g_strdup_printf("a %s from %s to %s", whole ? "whole number" : "number", least, most);
    return fw_assignment_refuse(assignment, wanted, error);
}

bool fw_set_integer(const fw_assignment *assignment, fw_error **error)
{
    double number = 0;
    if (!read_in_range(assignment, true, &number, error))
        return false;
    *(int *)assignment->field = (int)number;
    return true;
}

bool fw_set_amount(const fw_assignment *assignment, fw_error **error)
{
    fw_assignment number = *assignment;
    if (g_ascii_strcasecmp(assignment->value, "all") == 0)
        number.value = "0";
    return fw_set_integer(&number, error);
}

bool fw_set_number(const fw_assignment *assignment, fw_error **error)
{
    double number = 0;
    if (!read_in_range(assignment, false, &number, error))
        return false;
    *(double *)assignment->field = number;
    return true;
}

bool fw_set_min_width(const fw_assignment *assignment, fw_error **error)
{
    fw_slice text = fw_slice_of(assignment->value);
    fw_min_width width = {.is_percent = fw_slice_strip_suffix(&text, "%"), .is_given = true};
    if (!fw_slice_to_number(text, &width.amount))
        return fw_assignment_refuse(assignment, "pixels, such as 0.5, or a share, such as 0.1%",
                                    error);
    *(fw_min_width *)assignment->field = width;
    return true;
}

bool fw_set_quantity(const fw_assignment *assignment, fw_error **error)
{
    fw_quantity quantity;
    if (!fw_quantity_parse(assignment->value, &quantity) || quantity.is_percent ||
        quantity.amount > assignment->option->max)
        return fw_assignment_refuse(assignment, "an amount such as 500, 1.22s or 12MiB", error);
    *(fw_quantity *)assignment->field = quantity;
    return true;
}

bool fw_set_encoding(const fw_assignment *assignment, fw_error **error)
{
    g_autofree char *converted = g_convert("", 0, "UTF-8", assignment->value, NULL, NULL, NULL);
    if (!converted)
        return fw_assignment_refuse(
            assignment, "a name that `iconv -l` lists, such as UTF-16 or latin1", error);
    return fw_set_text(assignment, error);
}

static bool read_side(const fw_option *option, fw_slice text, double *side)
{
    return fw_slice_to_number(fw_slice_trim(text), side) && *side == floor(*side) &&
           *side >= option->min && *side <= option->max;
}

bool fw_set_size(const fw_assignment *assignment, fw_error **error)
{
    const char *text = assignment->value;
    const char *cross = strpbrk(text, "xX");
    fw_size size;
    if (!cross || !read_side(assignment->option, fw_slice_between(text, cross), &size.width) ||
        !read_side(assignment->option, fw_slice_of(cross + 1), &size.height))
        return fw_assignment_refuse(assignment,
                                    "pixels, such as 1280x720, from 50 to 100000 a side", error);
    *(fw_size *)assignment->field = size;
    return true;
}

bool fw_set_paint(const fw_assignment *assignment, fw_error **error)
{
    g_autofree char *lower = g_ascii_strdown(assignment->value, -1);
    fw_slice digits = fw_slice_of(lower);
    fw_slice_strip_prefix(&digits, "#");
    fw_paint paint = {FW_PAINT_NONE, 0};
    if (digits.size == strlen("rrggbb") && fw_slice_is_hex(digits))
        paint = (fw_paint){FW_PAINT_RGB, (uint32_t)g_ascii_strtoull(digits.data, NULL, 16)};
    else if (!g_str_equal(lower, "none") && !g_str_equal(lower, "transparent"))
        return fw_assignment_refuse(assignment, "a colour, such as #f6f8fa, or none", error);
    *(fw_paint *)assignment->field = paint;
    return true;
}

bool fw_set_instant(const fw_assignment *assignment, fw_error **error)
{
    fw_instant instant;
    if (!fw_instant_parse(assignment->value, &instant))
        return fw_assignment_refuse(
            assignment, "a time, such as 1.5s or 200ms, or a share, such as 25%", error);
    *(fw_instant *)assignment->field = instant;
    return true;
}

static bool set_percent(const fw_assignment *assignment, double most, const char *wanted,
                        fw_error **error)
{
    fw_slice text = fw_slice_of(assignment->value);
    fw_slice_strip_suffix(&text, "%");
    double percent = 0;
    if (!fw_slice_to_number(text, &percent) || percent > most)
        return fw_assignment_refuse(assignment, wanted, error);
    *(double *)assignment->field = percent;
    return true;
}

bool fw_set_percent(const fw_assignment *assignment, fw_error **error)
{
    return set_percent(assignment, 100, "a share from 0% to 100%", error);
}

bool fw_set_increase(const fw_assignment *assignment, fw_error **error)
{
    return set_percent(assignment, G_MAXDOUBLE, "a percentage of 0% or more, such as 5%", error);
}

bool fw_set_kinds(const fw_assignment *assignment, fw_error **error)
{
    fw_kind kind = fw_kind_named(fw_slice_of(assignment->value));
    if (kind == FW_KIND_UNKNOWN)
        return fw_assignment_refuse_choice(assignment, error);
    *(fw_kinds *)assignment->field |= (fw_kinds)1 << kind;
    return true;
}

static bool add_pattern(const fw_assignment *assignment, const char *expression, const char *text,
                        fw_error **error)
{
    fw_pattern **end = assignment->field;
    while (*end)
        end = &(*end)->next;
    *end = fw_pattern_new(assignment->option->name, expression, error);
    if (*end)
        (*end)->text = g_strdup(text);
    return *end != NULL;
}

bool fw_set_patterns(const fw_assignment *assignment, fw_error **error)
{
    return add_pattern(assignment, assignment->value, NULL, error);
}

/* In all of these, any other "=" belongs to the pattern, as in "tid=\d+" or "(?=x)". */

bool fw_set_renames(const fw_assignment *assignment, fw_error **error)
{
    const char *equals = strrchr(assignment->value, '=');
    if (!equals || equals == assignment->value ||
        !g_regex_check_replacement(equals + 1, NULL, NULL))
        return fw_assignment_refuse(assignment,
                                    "PATTERN=TEXT, where \\1 in TEXT is the first group", error);
    g_autofree char *expression =
        g_strndup(assignment->value, (size_t)(equals - assignment->value));
    return add_pattern(assignment, expression, equals + 1, error);
}

/* The text is free to have an "=". The pattern can end in some, as "operator==" does. */
bool fw_set_notes(const fw_assignment *assignment, fw_error **error)
{
    const char *equals = strchr(assignment->value, '=');
    const char *text = equals ? equals + strspn(equals, "=") : "";
    if (!text[strspn(text, " ")] || equals == assignment->value)
        return fw_assignment_refuse(assignment, "PATTERN=TEXT", error);
    g_autofree char *expression =
        g_strndup(assignment->value, (size_t)(text - 1 - assignment->value));
    return add_pattern(assignment, expression, text, error);
}

bool fw_set_folders(const fw_assignment *assignment, fw_error **error)
{
    return g_file_test(assignment->value, G_FILE_TEST_IS_DIR)
               ? add_pattern(assignment, "", assignment->value, error)
               : fw_assignment_refuse(assignment, "a folder that exists", error);
}

bool fw_set_named_patterns(const fw_assignment *assignment, fw_error **error)
{
    const char *equals = strchr(assignment->value, '=');
    if (!equals || equals == assignment->value || !equals[1])
        return fw_assignment_refuse(assignment, assignment->option->argument, error);
    g_autofree char *name = g_strndup(assignment->value, (size_t)(equals - assignment->value));
    return add_pattern(assignment, equals + 1, name, error);
}

bool fw_set_budgets(const fw_assignment *assignment, fw_error **error)
{
    const char *equals = strrchr(assignment->value, '=');
    fw_quantity limit;
    if (!equals || equals == assignment->value || !fw_quantity_parse(equals + 1, &limit))
        return fw_assignment_refuse(
            assignment, "PATTERN=LIMIT, with a limit such as 5%, 200ms, 12MiB or 500", error);
    g_autofree char *expression =
        g_strndup(assignment->value, (size_t)(equals - assignment->value));
    return add_pattern(assignment, expression, equals + 1, error);
}
