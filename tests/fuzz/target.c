/* A libFuzzer target: from bytes to SVG, read as FORMAT or, without that, as whatever they seem. */
#include <flamewright.h>

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#ifndef FORMAT
#define FORMAT NULL
#endif

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_error, fw_error_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_options, fw_options_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_profile, fw_profile_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_scene, fw_scene_free)

/*
 * The input's size picks one, so that every input stays a plain profile that the command can
 * replay. tests/command/test_damage.py reads this list.
 */
static const char *const variants[] = {
    "",
    "no-script view=chart",
    "no-script threads=id split-states raw-names addresses event-details classes",
    "view=chart threads=name unit=ms",
    "no-script from=25% to=75%",
    "no-script timeline reverse",
    "no-script lines",
};

static void require(bool holds, const char *what, const char *detail)
{
    if (holds)
        return;
    g_printerr("%s: %s\n", what, detail);
    abort();
}

static void check_message(void *closure, fw_message_level level, const char *message)
{
    (void)closure;
    (void)level;
    require(*message && g_utf8_validate(message, -1, NULL), "a message is not text", message);
    for (const char *c = message; *c; c++)
        require(!g_ascii_iscntrl(*c), "a message is not one printable line", message);
}

static fw_options *make_options(const char *format, const char *variant)
{
    fw_options *options = fw_options_new();
    fw_options_on_message(options, check_message, NULL);
    if (format)
        require(fw_options_set(options, "input-format", format, NULL), "bad format", format);

    g_auto(GStrv) settings = g_strsplit(variant, " ", -1);
    for (char **setting = settings; *setting; setting++) {
        g_auto(GStrv) parts = g_strsplit(*setting, "=", 2);
        require(fw_options_set(options, parts[0], parts[1], NULL), "bad option", *setting);
    }
    return options;
}

static bool append(void *string, const void *data, size_t size)
{
    g_string_append_len(string, data, (gssize)size);
    return true;
}

static void check_boxes(const fw_scene *scene)
{
    const fw_box *box = NULL;
    for (size_t i = 0; (box = fw_scene_get_box(scene, i)); i++) {
        double x = 0;
        double y = 0;
        double width = 0;
        double height = 0;
        fw_box_get_bounds(box, &x, &y, &width, &height);
        require(x >= 0 && width >= 0 && x + width <= fw_scene_get_width(scene) && y >= 0 &&
                    y + height <= fw_scene_get_height(scene),
                "a box is outside the picture", fw_box_get_name(box));
        require(isfinite(fw_box_get_value(box)), "a weight is not finite", fw_box_get_name(box));
    }
}

static void check_xml(const GString *text)
{
    /* GMarkup checks the structure, but lets characters pass that XML forbids. */
    static const char controls[] = "\1\2\3\4\5\6\7\10\13\14\16\17\20\21\22\23\24\25\26\27\30\31\32"
                                   "\33\34\35\36\37";
    require(g_utf8_validate_len(text->str, text->len, NULL) && !strpbrk(text->str, controls) &&
                !strstr(text->str, "\uFFFE") && !strstr(text->str, "\uFFFF"),
            "malformed SVG", "a forbidden character");

    static const GMarkupParser ignore_content = {0};
    g_autoptr(GMarkupParseContext) parser =
        g_markup_parse_context_new(&ignore_content, 0, NULL, NULL);
    g_autoptr(GError) error = NULL;
    if (g_markup_parse_context_parse(parser, text->str, (gssize)text->len, &error))
        g_markup_parse_context_end_parse(parser, &error);
    require(!error, "malformed SVG", error ? error->message : "");
}

static bool draw(const uint8_t *data, size_t size, const fw_options *options, fw_error **error)
{
    g_autoptr(fw_profile) profile = fw_profile_new();
    if (!fw_profile_read_buffer(profile, data, size, "input", options, error))
        return false;
    g_autoptr(fw_scene) scene = fw_scene_new(profile, options, error);
    if (!scene)
        return false;
    check_boxes(scene);

    g_autoptr(GString) svg = g_string_new(NULL);
    if (!fw_scene_write(scene, FW_OUTPUT_SVG, append, svg, error))
        return false;
    check_xml(svg);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(fw_options) options = make_options(FORMAT, variants[size % G_N_ELEMENTS(variants)]);
    g_autoptr(fw_error) error = NULL;
    if (draw(data, size, options, &error))
        return 0;

    require(error && fw_error_get_code(error) == FW_ERROR_INPUT, "the input is not blamed",
            error ? fw_error_get_message(error) : "no error");
    check_message(NULL, FW_MESSAGE_WARNING, fw_error_get_message(error));
    return 0;
}
