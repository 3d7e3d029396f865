#include "read/formats/firefox/libraries.h"

#include "read/formats/firefox/table.h"

typedef struct range {
    double start, end;
    fw_slice name;
} range;

static range read_library(fw_ff_input *input)
{
    range library = {NAN, NAN, fw_slice_of("")};
    FW_JSON_EACH_KEY (input->json, key) {
        if (fw_slice_is(key, "name"))
            library.name = fw_slice_file_name(fw_ff_read_text(input));
        else if (fw_slice_is(key, "start"))
            library.start = fw_ff_read_number(input);
        else if (fw_slice_is(key, "end"))
            library.end = fw_ff_read_number(input);
    }
    return library;
}

static int by_start(gconstpointer left, gconstpointer right)
{
    const range *a = left;
    const range *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

static fw_ff_libraries *read_list(fw_ff_input *input)
{
    fw_ff_libraries *libraries = FW_POOL_ZEROS(input->reader->pool, fw_ff_libraries, 1);
    fw_ff_hold(input, 2 * (size_t)FW_FF_SMALL_RECORD);
    libraries->names = fw_pool_array(input->reader->pool, sizeof(fw_slice));
    libraries->ranges = fw_pool_array(input->reader->pool, sizeof(range));
    bool is_present = fw_json_enter_array(input->json);
    while (is_present && fw_json_next_item(input->json) && fw_ff_hold(input, sizeof(range))) {
        range library = read_library(input);
        g_array_append_val(libraries->names, library.name);
        if (library.start < library.end)
            g_array_append_val(libraries->ranges, library);
    }
    g_array_sort(libraries->ranges, by_start);
    return libraries;
}

fw_ff_libraries *fw_ff_libraries_read(fw_ff_input *input)
{
    fw_json *outer = input->json;
    if (fw_json_peek(outer) != FW_JSON_STRING)
        return read_list(input);

    /* The oldest versions wrote the list as a string of JSON. */
    g_autoptr(fw_source) text = fw_source_from_embedded(input->reader->log, fw_ff_read_text(input));
    g_autoptr(fw_json) inner = fw_json_new(text);
    input->json = inner;
    fw_ff_libraries *libraries = read_list(input);
    input->json = outer;
    return libraries;
}

fw_slice fw_ff_library_in_row(const fw_ff_libraries *libraries, double row)
{
    if (!libraries || !fw_ff_is_row(row, libraries->names->len))
        return fw_slice_of("");
    return g_array_index(libraries->names, fw_slice, (size_t)row);
}

static int compare_with_range(const void *address, const void *item)
{
    const range *library = item;
    return (*(const double *)address >= library->end) - (*(const double *)address < library->start);
}

fw_slice fw_ff_library_at(const fw_ff_libraries *libraries, double address)
{
    if (!libraries || libraries->ranges->len == 0)
        return fw_slice_of("");
    const range *found = bsearch(&address, libraries->ranges->data, libraries->ranges->len,
                                 sizeof(range), compare_with_range);
    return found ? found->name : fw_slice_of("");
}
