#include "classic/safety.h"

#include "base/slice.h"

/* Browsers skip blanks and control characters in a scheme, so only its letters are compared. */
const char *fw_link_objection(const char *link)
{
    static const char *const refused[] = {"javascript", "vbscript", "livescript",
                                          "data",       "blob",     NULL};
    size_t size = strcspn(link, ":/?#");
    g_autoptr(GString) scheme = g_string_new(NULL);
    for (size_t i = 0; link[size] == ':' && i < size; i++)
        if (g_ascii_isalpha(link[i]))
            g_string_append_c(scheme, g_ascii_tolower(link[i]));
    return g_strv_contains(refused, scheme->str) ? "a link may not hold a script or a document"
                                                 : NULL;
}

/* Any other prefix would be undeclared, and so make the whole file ill-formed. */
static bool is_well_formed(const char *name)
{
    fw_slice local = fw_slice_of(name);
    fw_slice_strip_prefix(&local, "xlink:");
    return (g_ascii_isalpha(*local.data) || *local.data == '_') &&
           strspn(local.data, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.-") == local.size;
}

/* Attributes such as fill and mask are read as CSS, where a backslash can spell any letter. */
static bool could_fetch(const char *name, const char *value)
{
    if (g_str_has_prefix(name, "data-") || g_str_has_prefix(name, "aria-") ||
        g_str_equal(name, "xlink:title"))
        return false;
    return strchr(value, '\\') || strstr(value, "url(") || strstr(value, "src(") ||
           strstr(value, "image(") || strstr(value, "image-set(");
}

const char *fw_attribute_objection(const char *name, const char *value)
{
    static const char *const links[] = {"href", "xlink:href", "ping", "attributionsrc", NULL};
    g_autofree char *lower_name = g_ascii_strdown(name, -1); /* as HTML reads it */
    g_autofree char *lower_value = g_ascii_strdown(value, -1);
    if (!is_well_formed(name) || g_str_has_prefix(lower_name, "xml"))
        return "an attribute's name is a letter, then letters, digits and dashes";
    if (g_str_has_prefix(lower_name, "on"))
        return "event handlers are not allowed";
    if (g_strv_contains(links, lower_name))
        return "a link is given by the key href";
    if (g_str_equal(lower_name, "style") || could_fetch(lower_name, lower_value))
        return "styles, and values that could load a file, are not allowed";
    return NULL;
}
