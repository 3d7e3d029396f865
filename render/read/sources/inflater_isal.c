#include "read/sources/inflater.h"

#include <isa-l/igzip_lib.h>

struct fw_inflater {
    struct inflate_state state;
};

static void start_member(fw_inflater *inflater)
{
    isal_inflate_init(&inflater->state);
    inflater->state.crc_flag = ISAL_GZIP;
}

fw_inflater *fw_inflater_new(void)
{
    fw_inflater *inflater = g_new(fw_inflater, 1);
    start_member(inflater);
    return inflater;
}

void fw_inflater_free(void *inflater)
{
    g_free(inflater);
}

fw_inflated fw_inflate(fw_inflater *inflater, fw_slice input, char *into, size_t size)
{
    struct inflate_state *state = &inflater->state;
    state->next_in = (uint8_t *)input.data;
    state->avail_in = (uint32_t)input.size;
    state->next_out = (uint8_t *)into;
    state->avail_out = (uint32_t)size;
    int status = isal_inflate(state);
    fw_inflated result = {input.size - state->avail_in, size - state->avail_out,
                          .is_finished = state->block_state == ISAL_BLOCK_FINISH};
    if (status < 0)
        result.damage = status == ISAL_INCORRECT_CHECKSUM ? "incorrect data check" : "invalid data";
    else if (result.is_finished)
        start_member(inflater);
    return result;
}
