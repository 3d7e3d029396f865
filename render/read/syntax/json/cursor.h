/*
 * A pull cursor over JSON of any size, in memory that does not grow with it.
 *
 *     FW_JSON_EACH_KEY (json, key)
 *         if (fw_slice_is(key, "id"))
 *             id = fw_json_number(json, 0);
 *
 * `null` stands for an absent value of any type. So does a value that is invalid or of the wrong
 * type, which counts as a repair. A comma may come before a closing bracket.
 *
 * A broken structure is logged as a failure; input that stops early gets a warning. After either,
 * every loop ends and every value is absent, so a reader checks only where it must not keep half a
 * record: fw_json_is_whole(). A slice is valid until the next call, and may not be UTF-8.
 */
#pragma once

#include "read/sources/source.h"
#include "read/syntax/json/type.h"

/* Reads one value from where `source` stands, and leaves the source just past it. */
fw_json *fw_json_new(fw_source *source);
/* Reads one value from the start of `text`, and logs nothing: for looking at a head. */
fw_json *fw_json_new_from_text(fw_slice text);
void fw_json_free(fw_json *json);

/* The type of what comes next. */
fw_json_type fw_json_peek(fw_json *json);
/* Takes one token of any type, and returns the text of a key, string or number. */
fw_slice fw_json_take(fw_json *json);

/* False if the value is absent. */
bool fw_json_enter_object(fw_json *json);
bool fw_json_enter_array(fw_json *json);
/*
 * True if another member follows; else leaves the container. The caller must read or skip each
 * item. A key's value that was not read is skipped.
 */
bool fw_json_next_key(fw_json *json, fw_slice *key);
bool fw_json_next_item(fw_json *json);

/* Loops over the object or the array that comes next. Any other value has no members. */
#define FW_JSON_EACH_KEY(json, key)                                                                \
    for (fw_slice key, *key##_room = fw_json_enter_object(json) ? &(key) : NULL;                   \
         key##_room && fw_json_next_key(json, key##_room);)
#define FW_JSON_EACH_ITEM(json)                                                                    \
    for (bool is_array = fw_json_enter_array(json); is_array && fw_json_next_item(json);)

/* As fw_json_next_item(), for an outermost array that its writer need not close. */
bool fw_json_next_item_if_any(fw_json *json);

/* Empty if absent. A number is taken as its text, since writers differ about ids. */
fw_slice fw_json_string(fw_json *json);
/* Finite. A string that holds a number is taken as that number. */
double fw_json_number(fw_json *json, double if_absent);
void fw_json_skip(fw_json *json);

/*
 * A shortcut through long arrays. Takes up to `room` of the values that come next, as long as they
 * are whole numbers from 0 to 999,999,999, and returns how many. It may stop sooner, even at 0.
 */
size_t fw_json_small_numbers(fw_json *json, uint32_t *numbers, size_t room);

/*
 * For a value whose meaning depends on keys that may follow it. A holder is a cursor that reads
 * what was last put in it, and logs as `json` does. While it holds nothing, its value is absent.
 */
fw_json *fw_json_new_holder(const fw_json *json);
/* Takes the value that comes next, without judging it. */
void fw_json_hold(fw_json *json, fw_json *holder);
/* fw_held_fits(), for the input that a cursor reads. */
bool fw_json_may_hold(fw_json *json, size_t size);
void fw_json_release(fw_json *holder);

/* Whether all that has been taken so far was really there. */
bool fw_json_is_whole(const fw_json *json);
/* The offset of the last token taken, or of the place where the syntax went wrong. */
uint64_t fw_json_offset(const fw_json *json);
/* Logs a failure at that offset. Returns false. */
G_GNUC_PRINTF(2, 3) bool fw_json_fail(fw_json *json, const char *format, ...);
/* Counts a repair at that offset, as fw_log_repair() does, unless the input has broken off. */
void fw_json_repair(const fw_json *json, const char *repair);

/* To be called after the value: warns if anything but white space follows it. */
void fw_json_expect_end(fw_json *json);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fw_json, fw_json_free)
