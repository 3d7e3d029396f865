/* Ruby's Marshal 4.8, for plain data. A symbol becomes a text, and a Time its bytes. */
#include "read/syntax/values/builder.h"

typedef struct marshal {
    fw_value_builder b;
    GArray *symbols; /* fw_value */
} marshal;

static int64_t take_integer(fw_value_builder *b)
{
    int first = (int)(fw_builder_take_number(b, 1) ^ 0x80) - 0x80;
    if (ABS(first) > 4)
        return first > 0 ? first - 5 : first + 5;
    int64_t number = (int64_t)fw_builder_take_number(b, (size_t)ABS(first));
    return first < 0 ? number - ((int64_t)1 << (8 * -first)) : number;
}

static uint64_t take_count(fw_value_builder *b)
{
    int64_t count = take_integer(b);
    if (count < 0)
        fw_builder_fail(b, "a length is negative; save the profile again");
    return (uint64_t)MAX(count, 0);
}

static double take_big_integer(fw_value_builder *b)
{
    double sign = fw_builder_take_number(b, 1) == '-' ? -1 : 1;
    fw_slice bytes = fw_builder_take(b, 2 * take_count(b));
    double number = 0;
    for (size_t i = bytes.size; i-- > 0;)
        number = number * 256 + (uint8_t)bytes.data[i];
    return sign * number;
}

static fw_value take_symbol(marshal *m, bool is_new)
{
    uint64_t number = take_count(&m->b);
    if (is_new) {
        g_array_append_vals(m->symbols, (fw_value[]){fw_builder_take_text(&m->b, number)}, 1);
        number = m->symbols->len - 1;
    }
    if (number < m->symbols->len)
        return g_array_index(m->symbols, fw_value, number);
    fw_builder_fail(&m->b, "it refers to a symbol that is not there");
    return (fw_value){0};
}

static void add_in_slot(fw_value_builder *b, fw_value value)
{
    fw_builder_add(b, value, fw_builder_new_slot(b));
}

/* 'I' puts variables, such as an encoding, after a value. A Time takes its slot after those. */
static void read_value(marshal *m)
{
    fw_value_builder *b = &m->b;
    char code = (char)fw_builder_take_number(b, 1);
    if (code == 'i') {
        fw_builder_add(b, fw_number_value((double)take_integer(b)), FW_NO_SLOT);
    } else if (code == 'l') {
        add_in_slot(b, fw_number_value(take_big_integer(b)));
    } else if (code == '@') {
        fw_builder_refer(b, take_integer(b));
    } else if (code == ':' || code == ';') {
        fw_builder_add(b, take_symbol(m, code == ':'), FW_NO_SLOT);
    } else if (code == '"' || code == 'f') {
        add_in_slot(b, fw_builder_take_text(b, take_count(b)));
    } else if (code == '[' || code == '{') {
        fw_builder_open(b, (fw_open_value){code == '[' ? FW_VALUE_LIST : FW_VALUE_MAP, code,
                                           fw_builder_new_slot(b),
                                           .wanted = take_count(b) * (code == '[' ? 1 : 2)});
    } else if (code == 'I') {
        char wrapper = fw_slice_starts(b->rest, "u") ? 'u' : 'I';
        fw_builder_open(b, (fw_open_value){FW_VALUE_LIST, wrapper, FW_NO_SLOT, .wanted = 1});
    } else if (code == 'u') {
        bool is_wrapped = b->rest.data[-2] == 'I' && b->open->len > 0 &&
                          g_array_index(b->open, fw_open_value, b->open->len - 1).code == 'u';
        take_symbol(m, fw_builder_take_number(b, 1) == ':');
        fw_value bytes = fw_builder_take_text(b, take_count(b));
        fw_builder_add(b, bytes, is_wrapped ? FW_NO_SLOT : fw_builder_new_slot(b));
    } else if (code == '0' || code == 'T' || code == 'F') {
        fw_builder_add(b, code == '0' ? (fw_value){0} : fw_number_value(code == 'T'), FW_NO_SLOT);
    } else {
        fw_builder_fail(b,
                        "this is an object, or damage; try `stackprof --json FILE | flamewright`");
    }
}

static void end_wrapper(fw_value_builder *b, fw_open_value *open)
{
    uint64_t variables = open->wanted == 1 ? take_count(b) : 0;
    open->wanted += 2 * variables;
    if (variables > 0)
        return;
    uint32_t slot = open->code == 'u' ? fw_builder_new_slot(b) : FW_NO_SLOT;
    fw_builder_add(b, fw_value_at(fw_builder_close(b), 0), slot);
}

fw_value fw_value_read_ruby(fw_pool *pool, fw_source *source)
{
    g_autoptr(GArray) symbols = g_array_new(FALSE, FALSE, sizeof(fw_value));
    marshal m = {fw_builder_start_whole(pool, source), symbols};
    fw_builder_take(&m.b, 2); /* the version */
    while (fw_builder_goes_on(&m.b)) {
        fw_open_value *full = fw_builder_full(&m.b);
        if (!full)
            read_value(&m);
        else if (full->code == 'I' || full->code == 'u')
            end_wrapper(&m.b, full);
        else
            fw_builder_end(&m.b);
    }
    return fw_builder_finish(&m.b);
}
