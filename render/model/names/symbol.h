/* The syntax of function names, as far as it is common to C++, Rust, Go and the JVM. */
#pragma once

#include "base/slice.h"

#define FW_ANONYMOUS_NAMESPACE "(anonymous namespace)"

static inline bool fw_symbol_is_word(char c)
{
    return g_ascii_isalnum(c) || c == '_' || (c & 0x80);
}

/* The size of the group that `text` starts with, brackets included; 0 if it never ends. */
size_t fw_symbol_group_size(fw_slice text);

/* The size of MSVC's "`anonymous namespace'" or the like at `offset`; 0 if there is none. */
size_t fw_symbol_quote_size(fw_slice symbol, size_t offset);

/* The size of "operator()", "operator<<" or the like at `offset`; 0 if there is none. */
size_t fw_symbol_operator_size(fw_slice symbol, size_t offset);

/* The same, or that of an operator in words: "operator new[]", "operator char const*". */
size_t fw_symbol_operator_name_size(fw_slice symbol, size_t offset);

/* Whether the "(" at `offset` opens an argument list, and is not part of a name. */
bool fw_symbol_opens_arguments(fw_slice symbol, size_t offset);

/* The size of the "(*)" in "void (*)(int)", if the "(" at `offset` opens such a group; else 0. */
size_t fw_symbol_declarator_size(fw_slice symbol, size_t offset);

/* All before the last argument list: "int f(int)::A::g" for "int f(int)::A::g() const". */
fw_slice fw_symbol_without_arguments(fw_slice symbol);

/*
 * The name alone, without a return type, argument lists or what follows them. The caller frees it.
 *
 *     run(int)::{lambda()#1}::operator()() const     run::{lambda()#1}::operator()
 *     void (*handler<int>(int))(char)                handler<int>
 */
char *fw_symbol_name(const char *signature);

/* "core::fmt::write" for "core::fmt::write::h1f444f4312eb6c27". */
fw_slice fw_symbol_without_hash(fw_slice symbol);

/* "main" for "main+0x2a". */
fw_slice fw_symbol_without_offset(fw_slice symbol);

/*
 * The "$7/0x00007f4af4008a08" of "Shop$$Lambda$7/0x00007f4af4008a08.run": the JVM names a generated
 * class by a count, an address or a hash, which differ from run to run. May be empty.
 */
fw_slice fw_symbol_run_numbers(fw_slice name);
char *fw_symbol_without_run_numbers(const char *name); /* the caller frees it */

/* Whether `word`, coming after a dot, only qualifies what is before it: "cold", "10", "func1". */
bool fw_symbol_is_suffix(fw_slice word);
