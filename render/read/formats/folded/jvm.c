#include "read/formats/folded/jvm.h"

#include "model/names/symbol.h"

/* "Ldemo/Till". Without a package, "LTill" has to be told from "Loop" and "LZ4_compress". */
static bool is_class(fw_slice text)
{
    if (!fw_slice_strip_prefix(&text, "L") || text.size < 2)
        return false;
    bool is_generated = false; /* "App$$Lambda.0x7f4a" */
    for (size_t at = 0; at < text.size; at++) {
        char c = text.data[at];
        is_generated |= c == '$';
        if (!fw_symbol_is_word(c) && c != '/' && !is_generated)
            return false;
    }
    return fw_slice_find(text, "/") ||
           (g_ascii_isupper(text.data[0]) && g_ascii_islower(text.data[1]));
}

bool fw_folded_starts_method(fw_slice text)
{
    const char *end = fw_slice_find(text, ";");
    if (!end || !is_class(fw_slice_trim(fw_slice_between(text.data, end))))
        return false;
    fw_slice method = fw_slice_between(end, fw_slice_end(text));
    return (fw_slice_strip_prefix(&method, ";.") || fw_slice_strip_prefix(&method, ";::")) &&
           method.size > 0 &&
           (fw_symbol_is_word(method.data[0]) || method.data[0] == '<' || method.data[0] == '$');
}

/*
 * More classes may follow: in a signature, "(La/B;I)La/C;", and after the "->" of an inlined
 * method. Only the text before a ";" decides, since lines that start alike are taken to split
 * alike.
 */
size_t fw_folded_method_size(fw_slice stack)
{
    bool expects_class = true;
    bool in_parameters = false;
    for (size_t at = 0; at < stack.size; at++) {
        fw_slice rest = fw_slice_from(stack, at);
        if (rest.data[0] == ';') {
            if (!expects_class && !in_parameters)
                return at;
            expects_class = false;
        } else if (rest.data[0] == '(') {
            in_parameters = true;
        } else if (fw_slice_strip_prefix(&rest, ")") || fw_slice_strip_prefix(&rest, "->")) {
            in_parameters = false;
            while (fw_slice_strip_prefix(&rest, "["))
                continue;
            expects_class = fw_slice_starts(rest, "L");
        }
    }
    return stack.size;
}
