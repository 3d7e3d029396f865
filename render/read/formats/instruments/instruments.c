#include "read/formats/instruments/instruments.h"

#include "read/reader/format.h"
#include "read/symbols/native_frame.h"
#include "read/syntax/numbers.h"
#include "read/syntax/xml.h"

/* Swift's and Objective-C's names have blanks and parentheses that are no signature. */
fw_frame_id fw_instruments_frame(fw_reader *reader, fw_frame_words words)
{
    words.kind = FW_KIND_NATIVE;
    fw_slice rest = words.name;
    bool is_plain =
        !fw_slice_find(fw_slice_take_until(&rest, "("), " ") && !fw_slice_find(rest, ":");
    bool is_tidied = is_plain || fw_slice_find(words.name, "::");
    g_autofree char *name = is_tidied ? fw_native_name(reader, words.name) : NULL;
    words.name = name ? fw_slice_of(name) : words.name;
    return fw_reader_frame(reader, words);
}

bool fw_instruments_take_thread_id(fw_slice *name, uint64_t *id)
{
    fw_slice rest = *name;
    fw_slice word = fw_slice_last_word(&rest);
    if (fw_slice_strip_prefix(&word, "("))
        fw_slice_strip_suffix(&word, ")");
    if (fw_slice_trim(rest).size == 0 || !fw_slice_strip_prefix(&word, "0x") ||
        !fw_digits_from_hex(word, id))
        return false;
    *name = fw_slice_trim(rest);
    return true;
}

static void read_instruments(fw_reader *reader)
{
    reader->thread_roots = FW_ROOTS_IF_SEVERAL;
    if (fw_xml_find_root(reader->head.bytes, FW_XCTRACE_ROOT))
        fw_instruments_read_table(reader);
    else
        fw_instruments_read_copy(reader);
}

static fw_recognition probe(fw_head head)
{
    fw_slice start = fw_head_start(head);
    if (fw_xml_find_root(start, FW_XCTRACE_ROOT))
        return FW_YES;
    if (!fw_slice_find(start, "\tSymbol Name"))
        return FW_NO;
    for (fw_slice line; fw_slice_next_line(&start, &line);)
        if (fw_instruments_is_heading(line))
            return FW_YES;
    return FW_NO;
}

const fw_format fw_format_instruments = {"instruments", read_instruments, .probe = probe};
