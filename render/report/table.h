/* One table type behind every report, so that each output format is written once. */
#pragma once

#include "base/pool.h"
#include "base/units.h"
#include "source/link.h"

#include <glib.h>
#include <math.h>

typedef enum fw_column_type {
    FW_COLUMN_WORD,     /* other text, which loses its end if it does not fit */
    FW_COLUMN_NAME,     /* a function's name, shortened by its ladder if it does not fit */
    FW_COLUMN_LOCATION, /* a path, which loses its start if it does not fit */
    FW_COLUMN_CODE,     /* a line of source, which keeps its indent and loses its end */
    FW_COLUMN_VALUE,    /* a number in the column's unit */
    FW_COLUMN_SHARE,    /* a number, shown as a share of the column's `whole` */
    FW_COLUMN_BAR,      /* likewise, but only as a bar in a terminal, after the column before it */
    FW_COLUMN_FIGURE,   /* text of our own making that is set like a number, such as "+5%" */
} fw_column_type;

typedef struct fw_column {
    const char *key;     /* for programs; NULL if the column is only for people */
    const char *heading; /* for people; NULL if the column is only for programs */
    fw_column_type type;
    fw_unit unit;
    double whole;
    bool is_linked;    /* to the row's "file" and "line", if the table has links */
    bool has_nulls;    /* in JSON, an unknown value is null and not left out */
    const char *group; /* or NULL. In JSON an object that holds the key; in CSV its prefix */
    const char *name;  /* set by the table: the key with that prefix */
    size_t slot;       /* likewise: its position within a row of its fw_cells */
} fw_column;

/* Which member counts is up to the column. An unknown value is NULL or NAN. */
typedef union fw_cell {
    const char *text;
    double number;
} fw_cell;

/* The cells of some columns. */
typedef struct fw_cells {
    GArray *array; /* fw_cell, row by row */
    size_t width;
} fw_cells;

/* The formats that show a table. */
typedef enum fw_audience {
    FW_FOR_PEOPLE = 1, /* text and Markdown */
    FW_FOR_JSON = 2,
    FW_FOR_CSV = 4,
    FW_FOR_ALL = 7,
} fw_audience;

/* How a row of a tree dresses its name for people. */
typedef struct fw_branch {
    uint32_t depth; /* 0 at the left margin */
    size_t repeats; /* above 1, shown as "(3x)" */
} fw_branch;

/* Rows that follow each other, and are summed up together where people do not get them. */
typedef struct fw_section {
    size_t end;        /* the row after its last */
    const char *words; /* that follow their number, such as "within noise" */
} fw_section;

/* What a table is about, where a report has several for people. */
typedef struct fw_heading {
    const char *name, *file, *figures; /* the first is NULL if there is no heading */
    int line;
} fw_heading;

struct fw_table {
    const char *key; /* in JSON and CSV */
    fw_audience audience;
    fw_heading heading;
    const fw_links *links; /* or NULL */
    GArray *columns;       /* fw_column */
    GArray *branches;      /* fw_branch, one per row; empty unless the table is a tree */
    GArray *sections;      /* fw_section; empty if all rows are alike */
    /* Of the columns with a key, and of those without: these only in the rows that people get. */
    fw_cells keyed, unkeyed;
    size_t rows, next_column;
    GStringChunk *strings;
    size_t rows_for_people; /* at most */
    size_t rows_for_programs;
};

fw_table *fw_table_new(fw_pool *pool, const char *key, fw_audience audience);

/*
 * Add all columns first, those of a group side by side, then the cells of each row from left to
 * right. Strings are copied.
 */
void fw_table_add_columns(fw_table *table, const fw_column *columns, size_t count);
void fw_table_add_text(fw_table *table, const char *text); /* "" is unknown */
void fw_table_add_number(fw_table *table, double number);

/* Call before any cell is added. Without `--top`, people get `fallback` rows and programs all. */
void fw_table_limit(fw_table *table, int top, size_t fallback);

/* Makes a section of the rows since the last one. `words` is static. */
void fw_table_end_section(fw_table *table, const char *words);

/* How many of the rows `audience` gets; 0 if the table is not for it. */
size_t fw_table_rows_for(const fw_table *table, fw_audience audience);
/* "… and 94 more; --top 0 lists all", or NULL if people get all rows. The caller frees it. */
char *fw_table_remainder(const fw_table *table);

/* "a, b and c". The caller frees it. */
char *fw_join_phrases(const GPtrArray *phrases);

static inline fw_branch fw_table_branch(const fw_table *table, size_t row)
{
    return row < table->branches->len ? g_array_index(table->branches, fw_branch, row)
                                      : (fw_branch){0};
}

static inline const fw_column *fw_table_column(const fw_table *table, size_t column)
{
    return &g_array_index(table->columns, fw_column, column);
}

static inline fw_cell fw_table_cell(const fw_table *table, size_t row, size_t column)
{
    const fw_column *about = fw_table_column(table, column);
    const fw_cells *cells = about->key ? &table->keyed : &table->unkeyed;
    return g_array_index(cells->array, fw_cell, row * cells->width + about->slot);
}

static inline bool fw_column_is_numeric(const fw_column *column)
{
    return column->type == FW_COLUMN_VALUE || column->type == FW_COLUMN_SHARE ||
           column->type == FW_COLUMN_BAR;
}

/* Whether it is aligned to the right, and never cut. */
static inline bool fw_column_is_figure(const fw_column *column)
{
    return fw_column_is_numeric(column) || column->type == FW_COLUMN_FIGURE;
}

/* The position of the column of that `name`; past the last one if there is none. */
size_t fw_table_find_column(const fw_table *table, const char *name);

bool fw_table_is_known(const fw_table *table, size_t row, size_t column);

/* Where a cell leads; or NULL. The caller frees it. */
char *fw_table_link(const fw_table *table, size_t row, size_t column);

/* "shop.cpp:23", printable. The caller frees it. */
char *fw_heading_place(const fw_heading *heading);

/* The cell as people read it, printable; "" if unknown. The caller frees it. */
char *fw_table_show(const fw_table *table, size_t row, size_t column);

/* The positions (size_t) of the columns that have a heading and something to show under it. */
GArray *fw_table_columns_for_people(const fw_table *table);
