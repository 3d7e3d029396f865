/*
 * A scene: a finished picture, in pixels from the top left. layout/ makes a graph of a selection,
 * and a view lays that out. All is decided, measured and printable here, so that a backend only
 * draws.
 */
#pragma once

#include "layout/forms.h"
#include "layout/graph.h"
#include "text/ruler.h"

typedef struct fw_rect {
    double x, y, width, height;
} fw_rect;

/* The viewer draws the graph again, and moves the footer to follow it. */
typedef enum fw_part {
    FW_PART_HEADER,
    FW_PART_GRAPH,
    FW_PART_PINS, /* over the boxes; and their list */
    FW_PART_FOOTER,
} fw_part;

typedef struct fw_text {
    const char *text; /* NULL if there is none */
    double x, y;      /* the left end of the baseline */
    fw_face face;
    fw_extent extent;
    fw_colour ink;
    fw_part part;
    const char *role; /* "title" and the like, for scripts and styles; or NULL */
} fw_text;

struct fw_box {
    const char *name; /* as in the profile, so perhaps not printable */
    const char *tooltip;
    double value;
    fw_rect rect;
    double radius;
    fw_colour fill;
    bool is_faint; /* it is absent from a diff, and the hatching behind it shows through */
    fw_text label;
    fw_text share;
    const fw_extras *extras; /* or NULL */
};

typedef enum fw_mark_type {
    FW_MARK_FILL,
    FW_MARK_DISC,
    FW_MARK_ACROSS,  /* a dashed line, as thick as its rectangle is high */
    FW_MARK_UPRIGHT, /* one that is as thick as its rectangle is wide */
    FW_MARK_SLOPE,   /* a fill whose right edge is moved down by `drops` */
    FW_MARK_HATCH,   /* behind what is absent from a diff: see layout/hatch.h */
} fw_mark_type;

typedef struct fw_mark {
    fw_mark_type type;
    fw_rect rect;
    fw_colour colour;
    double radius;   /* of a fill */
    double dash;     /* of a line: the length of each dash and of each gap */
    double drops[2]; /* of a slope: at its top and its bottom */
    fw_part part;
} fw_mark;

#define FW_FAINT_OPACITY 0.8
#define FW_OUTLINE_WIDTH 0.5

struct fw_scene {
    fw_pool *pool;
    const fw_graph *graph;     /* NULL in the charts of a trend */
    fw_page_settings given;    /* as it was asked for */
    fw_page_settings settings; /* as it was laid out */
    fw_forms *forms;
    double width, height;
    double graph_top, graph_bottom;
    fw_span function_self; /* of a sandwich: its value and change */
    GArray *boxes;         /* fw_box */
    GArray *marks;         /* fw_mark */
    GArray *texts;         /* fw_text: all but those in boxes */
    GStringChunk *strings;

    const char *title;
    const char *description;
    bool is_transparent;
    fw_colour background[2];        /* at the top and at the bottom */
    const char *notes;              /* or NULL */
    fw_face label_face, share_face; /* of ordinary boxes */
};

/* A scene with nothing in it yet, not even a graph. */
fw_scene *fw_scene_new_blank(void);

static inline bool fw_scene_has_gradient(const fw_scene *scene)
{
    return scene->background[0].light != scene->background[1].light;
}

/* The line of a dashed mark, as a rectangle without width or without height. */
static inline fw_rect fw_mark_line(const fw_mark *mark, double *thickness)
{
    fw_rect r = mark->rect;
    *thickness = mark->type == FW_MARK_ACROSS ? r.height : r.width;
    return mark->type == FW_MARK_ACROSS ? (fw_rect){r.x, r.y + r.height / 2, r.width, 0}
                                        : (fw_rect){r.x + r.width / 2, r.y, 0, r.height};
}

/* Has `pool`, which holds something that the scene borrows, freed with the scene. */
void fw_scene_adopt(fw_scene *scene, fw_pool *pool);

/* A copy of `text` that lives as long as the scene. */
const char *fw_scene_keep(fw_scene *scene, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_scene, fw_scene_free)
