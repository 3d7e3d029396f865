#include "document/grid.h"

#include "transform/comparison.h"

#include <math.h>

#define ROW 22.0
#define GAP 18.0    /* between columns */
#define PADDING 6.0 /* at both ends of a row */
#define WIDEST_WORD 110.0
#define GAUGE 40.0 /* the bar that follows a share */

typedef struct slot {
    size_t column;
    fw_column_type type;
    double x, width;
} slot;

static double gauge_room(const slot *s)
{
    return s->type == FW_COLUMN_SHARE ? PADDING + GAUGE : 0;
}

static double measure_column(const fw_pager *pager, const fw_table *table, size_t column)
{
    fw_ruler *ruler = pager->page.ruler;
    double most = pager->page.width;
    double width =
        fw_ruler_measure(ruler, fw_table_column(table, column)->heading, FW_STRONG_FACE).width;
    for (size_t row = 0; row < fw_table_rows_for(table, FW_FOR_PEOPLE); row++) {
        g_autofree char *text = fw_table_show(table, row, column);
        if (!fw_ruler_fits(ruler, text, FW_BODY_FACE, most))
            return most;
        width = MAX(width, fw_ruler_measure(ruler, text, FW_BODY_FACE).width);
    }
    return ceil(width);
}

/* Figures keep their width. Of the rest, a place may take a third, and what the name leaves. */
static void share_out(slot *slots, unsigned count, double room)
{
    slot *name = NULL;
    slot *place = NULL;
    for (slot *s = slots; s < slots + count; s++) {
        if (s->type == FW_COLUMN_WORD)
            s->width = MIN(s->width, WIDEST_WORD);
        if (s->type == FW_COLUMN_NAME || s->type == FW_COLUMN_CODE)
            name = s;
        else if (s->type == FW_COLUMN_LOCATION)
            place = s;
        else
            room -= s->width + gauge_room(s);
    }
    if (name && place)
        place->width = MIN(place->width, MAX(room / 3, room - name->width));
    if (name)
        name->width = room - (place ? place->width : 0);
}

static GArray *plan_slots(const fw_pager *pager, const fw_table *table)
{
    g_autoptr(GArray) columns = fw_table_columns_for_people(table);
    GArray *slots = g_array_new(FALSE, FALSE, sizeof(slot));
    for (unsigned i = 0; i < columns->len; i++) {
        size_t column = g_array_index(columns, size_t, i);
        slot s = {column, fw_table_column(table, column)->type,
                  .width = measure_column(pager, table, column)};
        g_array_append_val(slots, s);
    }
    share_out((slot *)slots->data, slots->len,
              pager->page.width - 2 * PADDING - GAP * (slots->len - 1));
    double x = pager->page.left + PADDING;
    for (unsigned i = 0; i < slots->len; i++) {
        slot *s = &g_array_index(slots, slot, i);
        s->x = x;
        x += s->width + gauge_room(s) + GAP;
    }
    return slots;
}

static void add_head(fw_pager *pager, const fw_table *table, const GArray *slots)
{
    fw_rect band = fw_pager_take(pager, ROW + 2);
    fw_pager_fill(pager, band, FW_PANEL);
    for (unsigned i = 0; i < slots->len; i++) {
        const slot *s = &g_array_index(slots, slot, i);
        fw_pager_put(pager, fw_table_column(table, s->column)->heading, s->type, FW_STRONG_FACE,
                     FW_INK, (fw_rect){s->x, band.y, s->width, band.height});
    }
}

/* A change beyond noise takes the colour that it has in a picture. */
static fw_colour ink_for_figure(const char *text)
{
    if (*text == '~')
        return FW_MUTED_INK;
    if (*text == '+' || g_str_equal(text, fw_format_change(INFINITY).text) ||
        g_str_equal(text, fw_format_self_change(INFINITY).text))
        return FW_WORSE_INK;
    if (*text == '-' || g_str_equal(text, fw_format_change(-1).text))
        return FW_BETTER_INK;
    return FW_INK;
}

static fw_colour ink_for(fw_column_type type, const char *text)
{
    if (type == FW_COLUMN_FIGURE)
        return ink_for_figure(text);
    return type == FW_COLUMN_WORD || type == FW_COLUMN_LOCATION ? FW_MUTED_INK : FW_INK;
}

static void add_row(fw_pager *pager, const fw_table *table, const GArray *slots, size_t row)
{
    fw_rect band = fw_pager_take(pager, ROW);
    fw_pager_fill(pager, (fw_rect){band.x, band.y + ROW - 0.5, band.width, 0.5}, FW_RULE);
    for (unsigned i = 0; i < slots->len; i++) {
        const slot *s = &g_array_index(slots, slot, i);
        if (s->type == FW_COLUMN_SHARE && fw_table_is_known(table, row, s->column)) {
            double share = fw_table_cell(table, row, s->column).number /
                           fw_table_column(table, s->column)->whole;
            fw_pager_gauge(pager, (fw_rect){s->x + s->width + PADDING, band.y + 8, GAUGE, 6},
                           share);
        }
        g_autofree char *text = fw_table_show(table, row, s->column);
        fw_pager_put(pager, text, s->type, FW_BODY_FACE, ink_for(s->type, text),
                     (fw_rect){s->x, band.y, s->width, ROW});
    }
}

void fw_grid_add(fw_pager *pager, const fw_table *table, size_t rows)
{
    g_autoptr(GArray) slots = plan_slots(pager, table);
    for (size_t row = 0; row < rows; row++) {
        if (fw_pager_need(pager, row == 0 ? FW_GRID_START : ROW) || row == 0)
            add_head(pager, table, slots);
        add_row(pager, table, slots, row);
    }
    fw_table shown = *table;
    shown.rows_for_people = rows;
    g_autofree char *remainder = fw_table_remainder(&shown);
    fw_pager_take(pager, PADDING);
    if (remainder)
        fw_pager_paragraph(pager, remainder, FW_SMALL_FACE, FW_MUTED_INK);
}
