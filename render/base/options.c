#include "base/options.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/option_value.h"

static const fw_options defaults = {
    .unit = FW_GIVEN_NONE,
    .max_nodes = FW_DEFAULT_MAX_NODES,
    .threads = FW_THREADS_DEFAULT,
    .preset = FW_PRESET_NONE,
    .min_width = {.amount = 0.5},
    .detail = -1,
    .max_increase = 10,
    .top = -1,
    .min_share = -1,
};

fw_options *fw_options_new(void)
{
    fw_options *options = g_memdup2(&defaults, sizeof defaults);
    options->texts = g_string_chunk_new(256);
    return options;
}

void fw_options_style(fw_options *options, const struct fw_stylist *stylist, const char *name,
                      const char *value)
{
    options->stylist = stylist;
    if (!options->styling)
        options->styling = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (value)
        g_hash_table_replace(options->styling, g_strdup(name), g_strdup(value));
    else
        g_hash_table_remove(options->styling, name);
}

static void copy_setting(gpointer name, gpointer value, gpointer copy)
{
    fw_options_style(copy, ((fw_options *)copy)->stylist, name, value);
}

fw_options *fw_options_copy(const fw_options *options)
{
    fw_options *copy = g_memdup2(options, sizeof *options);
    copy->texts = g_string_chunk_new(256);
    copy->styling = NULL;
    if (options->styling)
        g_hash_table_foreach(options->styling, copy_setting, copy);
    const fw_option *option = NULL;
    for (size_t i = 0; (option = fw_option_at(i)); i++) {
        fw_pattern **patterns = G_STRUCT_MEMBER_P(copy, option->offset);
        const char **text = G_STRUCT_MEMBER_P(copy, option->offset);
        if (option->holds == FW_HOLDS_PATTERNS)
            *patterns = fw_pattern_copy(*patterns);
        else if (option->holds == FW_HOLDS_TEXT && *text)
            *text = g_string_chunk_insert(copy->texts, *text);
    }
    return copy;
}

void fw_options_free(fw_options *options)
{
    if (!options)
        return;
    const fw_option *option = NULL;
    for (size_t i = 0; (option = fw_option_at(i)); i++)
        if (option->holds == FW_HOLDS_PATTERNS)
            fw_pattern_free(G_STRUCT_MEMBER(fw_pattern *, options, option->offset));
    g_clear_pointer(&options->styling, g_hash_table_unref);
    g_string_chunk_free(options->texts);
    g_free(options);
}

const fw_options *fw_options_or_defaults(const fw_options *options)
{
    return options ? options : &defaults;
}

void fw_options_on_message(fw_options *options, fw_message_fn *callback, void *closure)
{
    options->on_message = callback;
    options->message_closure = closure;
}

void fw_options_on_progress(fw_options *options, fw_progress_fn *callback, void *closure)
{
    options->on_progress = callback;
    options->progress_closure = closure;
}

static void tell(const fw_options *options, fw_message_level level, const char *message)
{
    g_autofree char *printable = fw_printable(message);
    if (options->on_message)
        options->on_message(options->message_closure, level, printable);
}

void fw_options_note(const fw_options *options, const char *message)
{
    tell(options, FW_MESSAGE_NOTE, message);
}

bool fw_options_warn(const fw_options *options, const char *message, fw_error **error)
{
    if (options->strict)
        return fw_fail(error, FW_ERROR_INPUT, "%s (an error because of --strict)", message);
    tell(options, FW_MESSAGE_WARNING, message);
    return true;
}
