/*
 * A listing: one function's lines with their costs and, if it is at hand, their text. source/ also
 * works out those costs, finds the files, and makes links to them.
 */
#pragma once

#include "source/folders.h"
#include "source/line_costs.h"

typedef struct fw_listed_line {
    const char *file;
    int number;
    fw_cost cost;
    const char *text; /* printable; or NULL */
    bool is_hot;
    bool follows_gap; /* the line before it in the listing is not the one before it in the file */
} fw_listed_line;

typedef struct fw_listing {
    const fw_frame *function;
    fw_cost cost;
    const char *file; /* its own or, if that is unknown, that of its heaviest line */
    GArray *lines;    /* fw_listed_line: those of that file first */
    bool has_totals, has_text, has_other_files;
} fw_listing;

typedef struct fw_listing_rules {
    fw_folders *folders; /* NULL for no text */
    unsigned most;       /* of the lines with weight, the heaviest; 0 for all */
    int context;         /* lines of text around each of those */
} fw_listing_rules;

/* For a page or a document, which holds text only if folders were given, and little of it. */
fw_listing_rules fw_brief_listing_rules(fw_pool *pool, const fw_source_settings *settings);

fw_listing fw_list_function(fw_pool *pool, const fw_line_costs *costs, fw_frame_id function,
                            fw_listing_rules rules);

/* fw_frame_id: the functions that `settings` ask for, hottest first. Fails if there is none. */
GArray *fw_choose_functions(fw_pool *pool, const fw_line_costs *costs,
                            const fw_selection *selection, const fw_source_settings *settings,
                            fw_error **error);

/* "self 1.2 s (55.4%), total 2 s (91.0%)", printable. The caller frees it. */
char *fw_describe_listing(const fw_listing *listing, const fw_selection *selection);
