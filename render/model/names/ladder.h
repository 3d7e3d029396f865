#pragma once

/*
 * The forms of a name from longest to shortest, without repeats and ending in NULL: the full name;
 * its plain form; without package or path; the function with any suffix; the function alone.
 *
 *     shop::Cart<int>::add.cold   shop::Cart::add.cold   Cart::add.cold   add.cold   add
 *
 * Free the result with g_strfreev().
 */
char **fw_ladder(const char *name);
