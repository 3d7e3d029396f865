/* What a member's name says of it. The content decides, but cannot tell all prose from stacks. */
#pragma once

#include <stdbool.h>

/* A README or the like, which may quote stacks; or what macOS adds to an archive. */
bool fw_member_name_is_of_other_file(const char *path);

/* Whether it has an extension that only profiles have, as "cpu.pb.gz" does. */
bool fw_member_name_is_of_profile(const char *path);
