/* --link: from a place in the source to its address on the web. */
#pragma once

#include "source/folders.h"

typedef struct fw_links {
    const char *pattern;
    fw_folders *folders;
} fw_links;

/* Whether it is an http or https address with {file}, and is safe to put in any markup. */
bool fw_is_link_pattern(const char *pattern);

/* NULL without a link in `settings`, which it does not need again. */
fw_links *fw_links_new(fw_pool *pool, const fw_source_settings *settings);

/* What stands for {file}; NULL if the file is not the user's. The caller frees both results. */
char *fw_link_path(const fw_links *links, const char *file);
/* NULL too if `links` is. `line` may be 0. */
char *fw_link_to(const fw_links *links, const char *file, int line);
