#include "read/formats/cfengine/frame.h"

fw_kind fw_cf_kind(fw_slice word)
{
    static const fw_kind kinds[] = {FW_KIND_BUNDLE, FW_KIND_PROMISE, FW_KIND_FUNCTION};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (fw_slice_is(word, fw_kind_name(kinds[i])))
            return kinds[i];
    return FW_KIND_UNKNOWN;
}

bool fw_cf_is_invocation(const fw_cf_item *item)
{
    return item->kind == FW_KIND_PROMISE && fw_slice_is(item->type, "methods");
}

/* Takes what follows the last `separator` off the end, and the separator with it. */
static fw_slice take_last(fw_slice *text, char separator)
{
    fw_slice last = fw_slice_after_last(*text, separator);
    text->size -= MIN(last.size + 1, text->size);
    return last;
}

bool fw_cf_parse_id(fw_slice id, fw_cf_item *item)
{
    fw_slice what = take_last(&id, '/');
    fw_slice digits = take_last(&id, ':');
    const char *underscore = fw_slice_find(what, "_");
    double line = 0;
    if (!underscore || !fw_slice_to_number(digits, &line))
        return false;

    fw_slice rest = fw_slice_between(underscore + 1, fw_slice_end(what));
    *item = (fw_cf_item){
        .kind = fw_cf_kind(fw_slice_between(what.data, underscore)),
        .type = rest,
        .name = rest,
        .file = id,
        .line = (int)MIN(line, INT_MAX),
    };
    if (item->kind == FW_KIND_BUNDLE) {
        /* The first "_" ends the type, except in edit_line and edit_xml. */
        size_t skipped = fw_slice_starts(rest, "edit_") ? strlen("edit_") : 0;
        const char *end = fw_slice_find(fw_slice_from(rest, skipped), "_");
        item->type = fw_slice_between(rest.data, end ? end : rest.data);
        item->name = end ? fw_slice_between(end + 1, fw_slice_end(rest)) : rest;
    }
    return item->kind != FW_KIND_UNKNOWN;
}

/* Appends nothing if `text` is empty. */
static void append(GString *label, fw_slice text, const char *suffix)
{
    if (text.size > 0)
        g_string_append(g_string_append_len(label, text.data, (gssize)text.size), suffix);
}

static GString *label_of(const fw_cf_item *item)
{
    GString *label = g_string_new(NULL);
    if (fw_cf_is_invocation(item)) {
        g_string_append(label, "bundle invocation");
    } else if (item->kind == FW_KIND_BUNDLE) {
        g_string_append(label, "bundle ");
        append(label, item->type, " ");
        append(label, item->space, ":");
        append(label, item->name, "");
    } else if (item->kind == FW_KIND_PROMISE) {
        append(label, item->type, " ");
        g_string_append(label, "promise");
    } else if (item->kind == FW_KIND_FUNCTION) {
        append(label, item->name, "() ");
        g_string_append(label, "function call");
    } else {
        append(label, item->name, "");
    }
    return label;
}

fw_frame_id fw_cf_frame(fw_reader *reader, const fw_cf_item *item)
{
    g_autoptr(GString) label = label_of(item);
    g_autofree char *name = fw_reader_text(reader, fw_slice_of_buffer(label));
    g_autofree char *file = fw_reader_text(reader, item->file);
    fw_frame frame = {
        .name = *name ? name : "[unknown]",
        .file = file,
        .line = item->line,
        .by_line = true,
        .kind = fw_cf_is_invocation(item) ? FW_KIND_BUNDLE : item->kind,
    };
    return fw_frames_add(&reader->profile->frames, frame);
}
