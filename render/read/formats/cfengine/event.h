/* One timed evaluation of a bundle, a promise or a function, in either shape of the profile. */
#pragma once

#include "base/pool.h"
#include "read/syntax/json/cursor.h"

/* The texts are as the file has them, and empty if it does not. */
typedef struct fw_cf_event {
    GString *callstack;
    GString *component;
    GString *type;
    GString *name;
    GString *space; /* the namespace */
    GString *file;
    int line;
    double start, end; /* the parser's counters, which say what lies within what */
    double elapsed;    /* nanoseconds, with all that is nested in it; NAN if it is unusable */
} fw_cf_event;

fw_cf_event fw_cf_event_empty(fw_pool *pool);

/* Fills `event` from the next item of an array. False at its end, or if the item is not whole. */
bool fw_cf_event_next(fw_json *json, fw_cf_event *event);
