/* PHP's serialize(), for plain data. A number stays its text. */
#include "read/syntax/values/builder.h"

static void expect(fw_value_builder *b, const char *text)
{
    if (!fw_slice_is(fw_builder_take(b, strlen(text)), text))
        fw_builder_fail(b, "the serialized text is damaged; copy it again without changes");
}

/* Takes `end` too. */
static fw_value take_until(fw_value_builder *b, const char *end)
{
    const char *found = fw_slice_find(b->rest, end);
    fw_value text = fw_builder_take_text(b, found ? (size_t)(found - b->rest.data) : UINT64_MAX);
    fw_builder_take(b, strlen(end));
    return text;
}

static void read_value(fw_value_builder *b)
{
    fw_slice code = fw_builder_take(b, 2);
    if (fw_slice_is(code, "s:")) {
        fw_value text = fw_builder_take_text(b, (uint64_t)fw_value_int(take_until(b, ":\"")));
        expect(b, "\";");
        fw_builder_add(b, text, FW_NO_SLOT);
    } else if (fw_slice_is(code, "i:") || fw_slice_is(code, "d:") || fw_slice_is(code, "b:")) {
        fw_builder_add(b, take_until(b, ";"), FW_NO_SLOT);
    } else if (fw_slice_is(code, "a:")) {
        uint64_t pairs = (uint64_t)fw_value_int(take_until(b, ":{"));
        fw_builder_open(b, (fw_open_value){FW_VALUE_MAP, .slot = FW_NO_SLOT, .wanted = 2 * pairs});
    } else if (fw_slice_is(code, "N;")) {
        fw_builder_add(b, (fw_value){0}, FW_NO_SLOT);
    } else {
        fw_builder_fail(b, "this is an object, a reference or damage; serialize only the profile");
    }
}

fw_value fw_value_read_php(fw_pool *pool, fw_source *source)
{
    fw_value_builder b = fw_builder_start_whole(pool, source);
    while (fw_builder_goes_on(&b)) {
        if (!fw_builder_full(&b)) {
            read_value(&b);
            continue;
        }
        fw_builder_end(&b);
        expect(&b, "}");
    }
    return fw_builder_finish(&b);
}
