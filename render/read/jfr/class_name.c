#include "read/jfr/class_name.h"

/* Takes `lead` and the number after it off the end, if they are there. */
static bool strip_number(fw_slice *name, const char *lead, GAsciiType digits)
{
    fw_slice rest = *name;
    while (rest.size > 0 && g_ascii_table[(guchar)rest.data[rest.size - 1]] & digits)
        rest.size--;
    if (rest.size == name->size || !fw_slice_strip_suffix(&rest, lead))
        return false;
    *name = rest;
    return true;
}

/* Each JDK and profiler has its own way to attach a hash, an address or both. */
static fw_slice without_numbers(fw_slice name)
{
    static const char *const address_leads[] = {"+0x", "/0x", ".0x"};
    if (!strip_number(&name, "/", G_ASCII_DIGIT))
        strip_number(&name, ".", G_ASCII_DIGIT);
    for (size_t i = 0; i < G_N_ELEMENTS(address_leads); i++)
        strip_number(&name, address_leads[i], G_ASCII_XDIGIT);

    /* Up to JDK 20, lambdas are also numbered, in the order of their first use. */
    fw_slice lambda = name;
    bool is_numbered = strip_number(&lambda, "$", G_ASCII_DIGIT);
    return is_numbered && fw_slice_ends(lambda, "$$Lambda") ? lambda : name;
}

static fw_slice element_of_array(fw_slice descriptor)
{
    static const char *const primitives[][2] = {
        {"B", "byte"}, {"C", "char"}, {"D", "double"}, {"F", "float"},
        {"I", "int"},  {"J", "long"}, {"S", "short"},  {"Z", "boolean"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(primitives); i++)
        if (fw_slice_is(descriptor, primitives[i][0]))
            return fw_slice_of(primitives[i][1]);
    if (fw_slice_strip_prefix(&descriptor, "L"))
        fw_slice_strip_suffix(&descriptor, ";");
    return descriptor;
}

GString *fw_jfr_class_name(fw_slice internal, bool is_raw)
{
    size_t dimensions = 0;
    while (fw_slice_strip_prefix(&internal, "["))
        dimensions++;
    if (dimensions > 0)
        internal = element_of_array(internal);

    size_t stem = without_numbers(internal).size;
    GString *name = g_string_new_len(internal.data, (gssize)(is_raw ? internal.size : stem));
    for (size_t i = 0; i < stem; i++)
        if (name->str[i] == '/')
            name->str[i] = '.';
    while (dimensions-- > 0)
        g_string_append(name, "[]");
    return name;
}
