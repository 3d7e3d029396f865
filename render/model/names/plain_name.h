#pragma once

/*
 * `name` without what a reader can best spare: arguments, template parameters, a return type, a
 * hash, a location. The caller frees it.
 *
 *     void std::vector<int>::push_back(int&&)     std::vector::push_back
 *     <mio::Poll as core::Drop>::drop             mio::Poll::drop
 *     parse (app/codec.py:12)                     parse
 */
char *fw_plain_name(const char *name);
