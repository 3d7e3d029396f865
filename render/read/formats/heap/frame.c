#include "read/formats/heap/frame.h"

#include "read/symbols/native_frame.h"
#include "read/syntax/numbers.h"

/* A name may end in parentheses too, so the place is taken only if it has one of its forms. */
static void take_place(fw_native *frame)
{
    fw_slice text = frame->symbol;
    if (!fw_slice_strip_suffix(&text, ")"))
        return;
    size_t start = text.size;
    while (start > 0 && !fw_slice_starts(fw_slice_from(text, start - 1), " ("))
        start--;
    if (start == 0)
        return;
    fw_slice place = fw_slice_from(text, start + 1);
    if (fw_slice_strip_prefix(&place, "in ")) {
        frame->module = fw_slice_file_name(place);
    } else if (fw_digits_take_after_colon(&place, &frame->line)) {
        fw_digits_take_after_colon(&place, &frame->line); /* if the first was Rust's column */
        frame->file = fw_slice_is(place, "???") ? frame->file : place;
    } else {
        return;
    }
    frame->symbol.size = start - 1;
}

fw_frame_id fw_heap_frame(fw_reader *reader, fw_slice text)
{
    if (fw_slice_starts(text, "0x"))
        fw_slice_take_until(&text, ": ");
    fw_native frame = {text, .kind = FW_KIND_NATIVE};
    take_place(&frame);
    if (fw_slice_is(frame.symbol, "???"))
        frame.symbol.size = 0;
    if (fw_slice_is(frame.symbol, "(below main)"))
        return fw_reader_frame(reader, (fw_frame_words){frame.symbol, .kind = FW_KIND_NATIVE});
    return fw_native_add(reader, &reader->profile->frames, frame);
}
