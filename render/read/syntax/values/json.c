#include "read/syntax/json/cursor.h"
#include "read/syntax/keys.h"
#include "read/syntax/values/builder.h"

#include <math.h>

/* Each distinct text is kept once, since a list of stacks repeats a few many times. */
static fw_value keep_text(fw_value_builder *b, fw_keys *texts, fw_slice text)
{
    uint32_t known = fw_keys_end(texts);
    uint32_t number = fw_keys_add(texts, 0, text);
    b->held += number == known ? text.size + sizeof(fw_key) : 0;
    return (fw_value){FW_VALUE_TEXT, (uint32_t)text.size,
                      .text = fw_keys_get(texts, number).text.data};
}

fw_value fw_value_read_json(fw_pool *pool, fw_source *source)
{
    fw_value_builder b = fw_builder_start(pool, source);
    fw_keys *texts = fw_keys_new(pool);
    g_autoptr(fw_json) json = fw_json_new(source);
    for (fw_json_type type; fw_builder_goes_on(&b) && (type = fw_json_peek(json)) != FW_JSON_END;) {
        if (type == FW_JSON_NUMBER) {
            fw_builder_add(&b, fw_number_value(fw_json_number(json, NAN)), FW_NO_SLOT);
            continue;
        }
        fw_slice text = fw_json_take(json);
        if (type == FW_JSON_OBJECT || type == FW_JSON_ARRAY)
            fw_builder_open(&b,
                            (fw_open_value){type == FW_JSON_ARRAY ? FW_VALUE_LIST : FW_VALUE_MAP,
                                            .slot = FW_NO_SLOT, .wanted = FW_UNTIL_CLOSED});
        else if (type == FW_JSON_CLOSE)
            fw_builder_end(&b);
        else if (type == FW_JSON_KEY || type == FW_JSON_STRING)
            fw_builder_add(&b, keep_text(&b, texts, text), FW_NO_SLOT);
        else if (type == FW_JSON_BOOLEAN)
            fw_builder_add(&b, fw_number_value(fw_slice_is(text, "true")), FW_NO_SLOT);
        else
            fw_builder_add(&b, (fw_value){0}, FW_NO_SLOT);
    }
    return fw_builder_finish(&b);
}
