#include "read/formats/callgrind/names.h"

#include "read/syntax/keys.h"

struct fw_callgrind_names {
    fw_reader *reader;
    fw_keys *texts;
    GHashTable *by_id[FW_CALLGRIND_SPACES];
};

fw_callgrind_names *fw_callgrind_names_new(fw_reader *reader)
{
    fw_callgrind_names *names = FW_POOL_NEW(reader->pool, fw_callgrind_names, .reader = reader,
                                            .texts = fw_keys_new(reader->pool));
    for (int space = 0; space < FW_CALLGRIND_SPACES; space++)
        names->by_id[space] = fw_pool_table_by_number(reader->pool, NULL);
    return names;
}

fw_slice fw_callgrind_names_text(const fw_callgrind_names *names, fw_callgrind_name name)
{
    return fw_keys_get(names->texts, name).text;
}

static fw_callgrind_name intern(fw_callgrind_names *names, fw_slice text)
{
    return text.size > 0 ? fw_keys_add(names->texts, 0, text) : 0;
}

/* Takes "(12)" off the front. "(below main)" is a name. */
static bool take_id(fw_slice *value, size_t *id)
{
    if (!fw_slice_starts(*value, "("))
        return false;
    size_t at = 1;
    for (*id = 0; at < value->size && g_ascii_isdigit(value->data[at]); at++)
        *id = *id * 10 + (size_t)(value->data[at] - '0');
    if (at == 1 || at == value->size || value->data[at] != ')')
        return false;
    *value = fw_slice_from(*value, at + 1);
    return true;
}

fw_callgrind_name fw_callgrind_names_read(fw_callgrind_names *names, fw_callgrind_space space,
                                          fw_slice value)
{
    value = fw_slice_trim(value);
    fw_slice text = value;
    size_t id = 0;
    if (!take_id(&text, &id))
        return intern(names, value);

    GHashTable *ids = names->by_id[space];
    if (text.size == 0) {
        gpointer known = g_hash_table_lookup(ids, GSIZE_TO_POINTER(id));
        if (known)
            return GPOINTER_TO_UINT(known);
        fw_log_repair_at(names->reader->log, "an id that no earlier line names stands for its name",
                         "line %zu", names->reader->lines.number);
        text = value;
    }
    fw_callgrind_name name = intern(names, fw_slice_trim(text));
    g_hash_table_insert(ids, GSIZE_TO_POINTER(id), GUINT_TO_POINTER(name));
    return name;
}

void fw_callgrind_names_forget_ids(fw_callgrind_names *names)
{
    for (int space = 0; space < FW_CALLGRIND_SPACES; space++)
        g_hash_table_remove_all(names->by_id[space]);
}
