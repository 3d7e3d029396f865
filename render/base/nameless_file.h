/* A temporary file that has no name, and so cannot be left behind. */
#pragma once

/* Returns a descriptor to read and write, on the disk of `folder`; or -1. */
int fw_open_nameless_file(const char *folder);
