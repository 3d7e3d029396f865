#include "read/formats/firefox/input.h"

#include "read/sources/memory_limit.h"

#include <math.h>

static const double LARGEST = 0x1p64; /* an address */

bool fw_ff_hold(fw_ff_input *input, size_t size)
{
    input->held += size;
    return fw_held_fits(input->reader->log, input->held) ||
           fw_json_fail(input->json, "the tables are past the limit of 2 GiB; record for a shorter "
                                     "time, or fewer threads");
}

fw_slice fw_ff_read_text(fw_ff_input *input)
{
    fw_slice text = fw_json_string(input->json);
    if (!fw_ff_hold(input, text.size + sizeof text) || text.size == 0)
        return fw_slice_of("");
    text.data = g_string_chunk_insert_len(input->reader->texts, text.data, (gssize)text.size);
    return text;
}

double fw_ff_read_number(fw_ff_input *input)
{
    if (fw_json_peek(input->json) == FW_JSON_BOOLEAN)
        return fw_slice_is(fw_json_take(input->json), "true");
    double number = fw_json_number(input->json, NAN);
    if (isnan(number) || fabs(number) <= LARGEST)
        return number;
    fw_json_repair(input->json, "a number that is too large is taken as null");
    return NAN;
}
