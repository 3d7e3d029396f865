/* Text and pictures that flow down the pages of a PDF. All text must be printable. */
#pragma once

#include "backend/pdf.h"
#include "layout/page.h"
#include "report/table.h"

#define FW_BODY_FACE ((fw_face){12, FW_REGULAR})
#define FW_STRONG_FACE ((fw_face){12, FW_BOLD})
#define FW_SMALL_FACE ((fw_face){11, FW_REGULAR})

#define FW_PANEL ((fw_colour){0xf3f5f7, 0x161b22})
#define FW_WORSE_INK ((fw_colour){0xb3400f, 0xf5a07c})
#define FW_BETTER_INK ((fw_colour){0x1f5c9e, 0x8fbdeb})

/* What a heading takes, with the space above it. */
#define FW_HEADING_HEIGHT 56.0

typedef struct fw_pager {
    fw_page page; /* without a graph. Its scene holds what has yet to be drawn */
    fw_pdf *pdf;
    const char *title;
    int number;
    double heading_end; /* of the last one on this page */
} fw_pager;

/* The pages take the theme and the font of `like`. All arguments are borrowed. */
fw_pager fw_pager_open(const fw_scene *like, const char *title, fw_sink *sink);
bool fw_pager_close(fw_pager *pager, fw_error **error);

/* The height that an empty page has under a heading. */
double fw_pager_full_room(void);

/* The height that this page has left. */
double fw_pager_room(const fw_pager *pager);

/* Turns the page if this one has less room than `height`, and says whether it did. */
bool fw_pager_need(fw_pager *pager, double height);

/* Moves down by `height`, and returns what it passed over. */
fw_rect fw_pager_take(fw_pager *pager, double height);

void fw_pager_fill(fw_pager *pager, fw_rect rect, fw_colour colour);

/* A bar that fills `share` (0.5 for half) of its track. */
void fw_pager_gauge(fw_pager *pager, fw_rect track, double share);

/* Sets `text` in `band`, aligned and shortened as a cell of that type. Returns its width. */
double fw_pager_put(fw_pager *pager, const char *text, fw_column_type type, fw_face face,
                    fw_colour ink, fw_rect band);

/* As many lines as it needs, on as many pages. */
void fw_pager_paragraph(fw_pager *pager, const char *text, fw_face face, fw_colour ink);

/*
 * Starts a section, on a page that has room for `following` under it, and returns its bookmark.
 * With a `parent` it is a lesser one. `aside` is set after the name, in a quieter face.
 */
int fw_pager_heading(fw_pager *pager, int parent, const char *name, const char *aside,
                     double following);

/* The scene's margins hang outside the text. */
void fw_pager_picture(fw_pager *pager, const fw_scene *scene);
