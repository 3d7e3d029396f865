/* The types of value that an option can have: how each is checked and stored. */
#pragma once

#include "options/settings.h"

/* One value on its way into one option's field. */
typedef struct fw_assignment {
    const fw_option *option;
    fw_settings *settings;
    void *field;
    const char *value;
} fw_assignment;

typedef bool fw_set_fn(const fw_assignment *assignment, fw_error **error);

/* What an option's field owns, and so what copying and freeing it must do. */
typedef enum fw_holding {
    FW_HOLDS_NOTHING,
    FW_HOLDS_TEXT,
    FW_HOLDS_PATTERNS,
} fw_holding;

struct fw_option {
    const char *name;
    const char *argument;
    const char *help;
    const char *group;
    const char *commands; /* separated by spaces; NULL for all */
    fw_set_fn *set;
    size_t offset; /* of its field in fw_settings */
    fw_holding holds;
    char **(*list_choices)(void); /* if they are too many for `argument` */
    double min, max;              /* of a number */
    bool adds;                    /* a setter from another table keeps every value */
};

/* For a row of a table: `setter` stores the option in this field of fw_settings. */
#define FW_OPTION_FIELD(setter, field)                                                             \
    .set = (setter), .offset = offsetof(fw_settings, field),                                        \
    .holds = _Generic(((fw_settings *)NULL)->field, const char *: FW_HOLDS_TEXT,                          \
        fw_pattern *: FW_HOLDS_PATTERNS, default: FW_HOLDS_NOTHING)

typedef struct fw_option_table {
    const fw_option *rows;
    size_t count;
} fw_option_table;

/* The only words that the option takes, or NULL if there is no such list. Use g_strfreev(). */
char **fw_option_choices(const fw_option *option);

/* These fail with FW_ERROR_USAGE, saying that the option takes `wanted`, or one of its choices. */
bool fw_assignment_refuse(const fw_assignment *assignment, const char *wanted, fw_error **error);
bool fw_assignment_refuse_choice(const fw_assignment *assignment, fw_error **error);

/* As fw_set_flag(), but into `flag`. */
bool fw_read_flag(const fw_assignment *assignment, bool *flag, fw_error **error);

fw_set_fn fw_set_flag;      /* bool */
fw_set_fn fw_set_text;      /* const char * */
fw_set_fn fw_set_choice;    /* an enum: the value's position in the option's argument */
fw_set_fn fw_set_integer;   /* int */
fw_set_fn fw_set_amount;    /* int, with "all" for 0 */
fw_set_fn fw_set_number;    /* double */
fw_set_fn fw_set_min_width; /* fw_min_width */
fw_set_fn fw_set_quantity;  /* fw_quantity, but no share */
fw_set_fn fw_set_encoding;  /* const char *, which iconv must know */
fw_set_fn fw_set_size;      /* fw_size */
fw_set_fn fw_set_paint;     /* fw_paint */
fw_set_fn fw_set_instant;   /* fw_instant */
fw_set_fn fw_set_percent;   /* double, from "1%" or "1" */
fw_set_fn fw_set_increase;  /* likewise, but it may be above 100 */

/* Each of these adds to what is there. */
fw_set_fn fw_set_kinds;          /* fw_kinds */
fw_set_fn fw_set_patterns;       /* fw_pattern * */
fw_set_fn fw_set_renames;        /* fw_pattern *, from PATTERN=TEXT */
fw_set_fn fw_set_notes;          /* likewise */
fw_set_fn fw_set_folders;        /* fw_pattern *, whose text is a folder */
fw_set_fn fw_set_named_patterns; /* fw_pattern *, from NAME=PATTERN */
fw_set_fn fw_set_budgets;        /* fw_pattern *, from PATTERN=LIMIT */
