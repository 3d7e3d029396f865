#include "config.h"

#include "options.h"

#include <jansson.h>
#include <string.h>

/* The value as it would be typed; NULL if it has no such form. */
static char *spell(const json_t *value)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    if (json_is_string(value))
        return g_strdup(json_string_value(value));
    if (json_is_number(value))
        return g_strdup(g_ascii_formatd(number, sizeof number, "%.15g", json_number_value(value)));
    return json_is_boolean(value) ? g_strdup(json_is_true(value) ? "true" : "false") : NULL;
}

static exit_status add_value(const char *path, const char *name, const json_t *value,
                             GArray *settings)
{
    g_autofree char *text = spell(value);
    if (!text)
        return complain(EXIT_USAGE, "%s: \"%s\" must be a string, a number, true or false", path,
                        name);
    settings_add(settings, name, text, path);
    return EXIT_DONE;
}

static exit_status refuse_key(const char *path, const char *key, const GArray *options)
{
    const char *nearest = options_nearest(options, key);
    if (nearest && !options_find(options, nearest)->is_not_for_config)
        return complain(EXIT_USAGE, "%s: there is no option \"%s\"; did you mean \"%s\"?", path,
                        key, nearest);
    return complain(EXIT_USAGE,
                    "%s: there is no option \"%s\"; keys are the long names in `flamewright "
                    "--help-all`, without dashes in front",
                    path, key);
}

static exit_status add_key(const char *path, const char *key, const json_t *value,
                           const GArray *options, GArray *settings)
{
    g_autofree char *name = g_ascii_strdown(key, -1);
    const cli_option *option = options_find(options, name);
    if (!option)
        return refuse_key(path, key, options);
    if (option->is_not_for_config)
        return complain(EXIT_USAGE, "%s: \"%s\" works only on the command line; take it out", path,
                        key);
    if (json_is_null(value))
        return EXIT_DONE;
    if (!json_is_array(value))
        return add_value(path, name, value, settings);
    if (!option->is_repeatable && json_array_size(value) > 1)
        return complain(EXIT_USAGE, "%s: \"%s\" takes one value, not a list", path, name);

    exit_status status = EXIT_DONE;
    for (size_t i = 0; status == EXIT_DONE && i < json_array_size(value); i++)
        status = add_value(path, name, json_array_get(value, i), settings);
    return status;
}

exit_status config_read(const char *path, GArray *settings)
{
    g_autofree char *content = NULL;
    gsize size = 0;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &content, &size, &error))
        return complain(EXIT_FAILED, "--config: %s; check the path", error->message);

    size_t mark = g_str_has_prefix(content, "\xef\xbb\xbf") ? strlen("\xef\xbb\xbf") : 0;
    json_error_t cause;
    json_auto_t *config = json_loadb(content + mark, size - mark, JSON_REJECT_DUPLICATES, &cause);
    if (!json_is_object(config))
        return complain(
            EXIT_USAGE, "%s:%d: %s; a config is one JSON object in UTF-8, such as {\"top\": 5}",
            path, config ? 1 : MAX(cause.line, 1), config ? "this is an array" : cause.text);

    g_autoptr(GArray) options = options_list(NULL);
    exit_status status = EXIT_DONE;
    for (void *at = json_object_iter(config); at && status == EXIT_DONE;
         at = json_object_iter_next(config, at))
        status =
            add_key(path, json_object_iter_key(at), json_object_iter_value(at), options, settings);
    return status;
}
