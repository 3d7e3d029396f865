/*
 * All JSON is written through this. Small values are jansson's; a list that may be long is opened
 * and given its items one at a time, since as json_t it would take many times the memory.
 */
#pragma once

#include "base/sink.h"

#include <jansson.h>
#include <math.h>

/* Starts as {sink, flags}, with one value to write. */
typedef struct fw_json_writer {
    fw_sink *sink;
    size_t flags;      /* for jansson. With JSON_COMPACT, only the items of a list start a line */
    bool is_in_markup; /* "<", ">" and "&" are escaped, so that XML and HTML pass over them */
    unsigned depth;    /* of the objects and arrays that are open */
    bool has_items;    /* the innermost of them */
} fw_json_writer;

/* Each adds a member to the open object or, for a NULL `key`, an item to the open array. */
void fw_json_open(fw_json_writer *writer, const char *key, const char *bracket);
void fw_json_add_value(fw_json_writer *writer, const char *key, const json_t *value); /* or NULL */
void fw_json_add_text(fw_json_writer *writer, const char *key, const char *text);
void fw_json_add_number(fw_json_writer *writer, const char *key, double number);
/* `numbers` are written already, with commas between them. */
void fw_json_add_numbers(fw_json_writer *writer, const char *key, const char *numbers);

void fw_json_add_members(fw_json_writer *writer, json_t *object);
void fw_json_close(fw_json_writer *writer, const char *bracket);

/* A whole number as a JSON integer, so that it prints without ".0"; any other as a real. */
static inline json_t *fw_number_to_json(double number)
{
    return number == floor(number) && fabs(number) < 0x1p63 ? json_integer((json_int_t)number)
                                                            : json_real(number);
}
