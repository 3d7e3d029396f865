/* The names of C++ operators, whose brackets and blanks are not those of the name around them. */
#include "model/names/symbol.h"

/* Takes the longest operator that the language has, so "operator>><int>" keeps its last "<". */
static bool take_punctuation(fw_slice *text)
{
    static const char *const operators[] = {
        "<=>", "<<=", ">>=", "->*", "()", "[]", "->", "<<", ">>", "<=", ">=", "==", "!=",
        "&&",  "||",  "++",  "--",  "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=", "+",
        "-",   "*",   "/",   "%",   "^",  "&",  "|",  "~",  "!",  "=",  "<",  ">",  ",",
    };
    /* LLVM puts no blank between "operator<" and its template arguments. */
    if (text->size > 2 && fw_slice_starts(*text, "<<") && fw_symbol_is_word(text->data[2]))
        return fw_slice_strip_prefix(text, "<");
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++)
        if (fw_slice_strip_prefix(text, operators[i]))
            return true;
    return false;
}

size_t fw_symbol_operator_size(fw_slice symbol, size_t offset)
{
    fw_slice rest = fw_slice_from(symbol, offset);
    if (!fw_slice_strip_prefix(&rest, "operator") ||
        (offset > 0 && fw_symbol_is_word(symbol.data[offset - 1])))
        return 0;

    /* MSVC writes "A::operator ()". Without a class, that is gdb's frame for a C function. */
    if (!fw_slice_starts(rest, " ()") || fw_slice_ends(fw_slice_head(symbol, offset), "::"))
        fw_slice_strip_prefix(&rest, " ");
    return take_punctuation(&rest) ? symbol.size - offset - rest.size : 0;
}

/* The size of the next part of a type, or 0 where the type ends. */
static size_t type_part_size(fw_slice symbol, size_t at)
{
    fw_slice rest = fw_slice_from(symbol, at);
    char c = rest.data[0];
    if (c == '<' || c == '{' || fw_slice_starts(rest, "[]"))
        return fw_symbol_group_size(rest);
    if (c != '(')
        return fw_symbol_is_word(c) || (c && strchr(" :*&\"$", c));
    if (!fw_symbol_opens_arguments(symbol, at))
        return fw_symbol_group_size(rest);

    size_t declarator = fw_symbol_declarator_size(symbol, at);
    if (declarator == 0)
        return 0;
    size_t next = declarator + (rest.data[declarator] == ' ');
    size_t parameters = fw_symbol_group_size(fw_slice_from(rest, next));
    return parameters > 0 ? next + parameters : 0;
}

size_t fw_symbol_operator_name_size(fw_slice symbol, size_t offset)
{
    size_t size = fw_symbol_operator_size(symbol, offset);
    fw_slice rest = fw_slice_from(symbol, offset);
    if (size > 0 || (offset > 0 && fw_symbol_is_word(symbol.data[offset - 1])) ||
        (!fw_slice_starts(rest, "operator ") && !fw_slice_starts(rest, "operator\"\"")))
        return size;

    size_t at = offset;
    while (at < symbol.size && (size = type_part_size(symbol, at)) > 0)
        at += size;
    return fw_slice_trim_end(fw_slice_head(rest, at - offset)).size;
}
