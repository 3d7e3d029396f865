/* Options by name: the library's own, then those that it takes for flamegraph.pl's sake. */
#include "base/error.h"
#include "base/nearest.h"
#include "options/options.h"
#include "options/table.h"

const fw_option *fw_option_at(size_t index)
{
    if (index < fw_own_options.count)
        return &fw_own_options.rows[index];
    index -= fw_own_options.count;
    return index < fw_classic_options.count ? &fw_classic_options.rows[index] : NULL;
}

const fw_option *fw_option_find(const char *name)
{
    const fw_option *option = NULL;
    for (size_t i = 0; (option = fw_option_at(i)); i++)
        if (g_str_equal(option->name, name))
            break;
    return option;
}

const char *fw_option_get_name(const fw_option *option)
{
    return option->name;
}

const char *fw_option_get_argument(const fw_option *option)
{
    return option->argument;
}

const char *fw_option_get_help(const fw_option *option)
{
    return option->help;
}

const char *fw_option_get_group(const fw_option *option)
{
    return option->group;
}

char *fw_option_list_choices(const fw_option *option)
{
    g_auto(GStrv) choices = fw_option_choices(option);
    return choices ? g_strjoinv("|", choices) : NULL;
}

bool fw_option_is_repeatable(const fw_option *option)
{
    return option->adds || option->set == fw_set_kinds || option->holds == FW_HOLDS_PATTERNS;
}

bool fw_option_applies_to(const fw_option *option, const char *command)
{
    if (!option->commands)
        return true;
    g_auto(GStrv) commands = g_strsplit(option->commands, " ", -1);
    return g_strv_contains((const char *const *)commands, command);
}

static bool refuse_name(const char *name, fw_error **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    const fw_option *option = NULL;
    for (size_t i = 0; (option = fw_option_at(i)); i++)
        g_strv_builder_add(builder, option->name);
    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_autofree char *hint = fw_hint(name, names);
    return fw_fail(error, FW_ERROR_USAGE, "there is no option '%s'%s", name, hint);
}

bool fw_options_set(fw_options *options, const char *name, const char *value, fw_error **error)
{
    const fw_option *option = fw_option_find(name);
    if (!option)
        return refuse_name(name, error);
    if (!value && option->argument)
        return fw_fail(error, FW_ERROR_USAGE, "--%s needs a value: %s", name, option->argument);

    bool is_path = g_strcmp0(option->argument, "FILE") == 0;
    g_autofree char *text =
        is_path ? g_strdup(value) : g_utf8_make_valid(value ? value : "true", -1);
    fw_assignment assignment = {option, &options->given, (char *)&options->given + option->offset,
                                text};
    return option->set(&assignment, error);
}
