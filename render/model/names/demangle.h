/* C++ and Rust symbols, as their authors wrote them. */
#pragma once

/*
 * The readable form of `symbol`, without arguments or Rust's hash, or NULL if it is not mangled.
 * Suffixes such as "@plt" and ".cold" stay. The caller frees the result.
 */
char *fw_demangle(const char *symbol);
