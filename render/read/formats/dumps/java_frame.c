#include "read/formats/dumps/java_frame.h"

#include "model/names/symbol.h"
#include "read/formats/dumps/text.h"
#include "read/syntax/numbers.h"

/*
 * Takes "java.base@17.0.2/" or "app//" off the front, and returns the module without its version.
 * A slash before a digit belongs to a lambda's name.
 */
static fw_slice take_module(fw_slice *text)
{
    size_t end = text->size;
    while (end > 0 &&
           (text->data[end - 1] != '/' || end == text->size || g_ascii_isdigit(text->data[end])))
        end--;
    fw_slice module = fw_slice_after_last(fw_slice_head(*text, end > 0 ? end - 1 : 0), '/');
    *text = fw_slice_from(*text, end);
    return fw_slice_take_until(&module, "@");
}

/* `CLASS.METHOD(MODULE/FILE:LINE)`. Java's own printing puts the module before the class. */
static fw_frame_id add_frame(fw_reader *reader, fw_slice text)
{
    fw_slice method = fw_slice_take_until(&text, "(");
    fw_slice place = fw_slice_take_until(&text, ")");
    fw_slice before_class = take_module(&method);
    fw_slice before_file = take_module(&place);
    int line = fw_dump_take_line(&place);
    if (fw_slice_is(place, "Native Method") || fw_slice_is(place, "Unknown Source"))
        place.size = 0;
    if (fw_slice_strip_prefix(&text, " @bci=")) { /* jhsdb's, with arguments for a place */
        place.size = before_file.size = 0;
        fw_slice_take_until(&text, "line=");
        fw_slice number = fw_slice_next_word(&text);
        fw_digits_to_int(fw_slice_take_until(&number, ","), &line);
    }

    g_autofree char *raw = fw_reader_text(reader, method);
    g_autofree char *name = reader->settings->raw_names ? NULL : fw_symbol_without_run_numbers(raw);
    g_autofree char *module = fw_reader_text(reader, before_file.size ? before_file : before_class);
    g_autofree char *file = fw_reader_text(reader, place);
    fw_frame frame = {
        .name = name ? name : raw,
        .module = module,
        .file = file,
        .sampled_line = fw_reader_keeps_lines(reader) ? line : 0,
        .kind = FW_KIND_JAVA,
    };
    return fw_frames_add(&reader->profile->frames, frame);
}

void fw_dump_push_java_frame(fw_dump_series *series, fw_slice text)
{
    fw_fingerprint fingerprint = fw_fingerprint_of(text, 0);
    fw_frame_id frame = fw_cache_find(series->lines, fingerprint);
    if (frame == FW_ROOT_FRAME) {
        frame = add_frame(series->stack.reader, text);
        fw_cache_add(series->lines, fingerprint, frame);
    }
    fw_stack_push(&series->stack, frame);
}
