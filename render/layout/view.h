/* A view: one way to lay out a graph. Each is a file in views/, and a line in meson.build. */
#pragma once

#include "layout/settings.h"
#include "layout/view_list.h"

struct fw_graph;
struct fw_page;

typedef struct fw_view {
    const char *name;  /* for --view */
    const char *title; /* "Flame Graph" */
    bool shows_time;   /* it needs the order of calls, which a diff has not */
    bool shows_lines;  /* it needs the costs of lines, and draws one side of a diff */
    bool has_viewer;   /* the viewer's script can draw it */
    /* Fills an empty page from top to bottom, with the help of views/common.h. */
    void (*lay_out)(struct fw_page *page);

    /* These may be NULL. Both refuse settings that do not suit the view. */
    bool (*prepare)(struct fw_graph *graph, fw_error **error); /* also adds what the view needs */
    bool (*check_page)(const fw_page_settings *settings, fw_error **error);
} fw_view;

#define FW_DECLARE_VIEW(name) extern const fw_view fw_view_##name;
FW_VIEWS(FW_DECLARE_VIEW)

/* In any letter case. NULL if there is none. */
const fw_view *fw_view_named(const char *name);
