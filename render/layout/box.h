/* What one box says: its tooltip, its label and its share. */
#pragma once

#include "layout/page.h"

/* Makes boxes for one page, and works out the names of each frame only once. */
typedef struct fw_box_maker fw_box_maker;

fw_box_maker *fw_box_maker_new(fw_page *page);
void fw_box_maker_free(fw_box_maker *maker);

/* Adds an ordinary box to the scene. */
void fw_add_box(fw_box_maker *maker, fw_frame_id frame, double value, fw_rect rect);

/* Adds the bar of a sandwich: bold, inverse, and with its total and self weight in place of the
 * share. */
void fw_add_bar(fw_box_maker *maker, fw_frame_id frame, double value, double self, fw_rect rect);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_box_maker, fw_box_maker_free)
