#include "read/formats/jfr/class_name.h"

#include "model/names/symbol.h"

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

    fw_slice numbers = fw_symbol_run_numbers(internal);
    size_t stem = numbers.size > 0 ? (size_t)(numbers.data - internal.data) : internal.size;
    GString *name = g_string_new_len(internal.data, (gssize)(is_raw ? internal.size : stem));
    for (size_t i = 0; i < stem; i++)
        if (name->str[i] == '/')
            name->str[i] = '.';
    while (dimensions-- > 0)
        g_string_append(name, "[]");
    return name;
}
