/* Python's marshal, from 2.7 on. A code object becomes the name of its file. */
#include "read/syntax/values/builder.h"

#include <math.h>

enum {
    TAKES_SLOT = 0x80,
    CODE_START = 8, /* the values of a code object that come before its first line */
};

typedef struct marshal {
    fw_value_builder b;
    bool is_old;        /* from Python 2 */
    size_t code_header; /* bytes, which differ by version; 0 until a code object has come */
} marshal;

static double take_long(fw_value_builder *b)
{
    int64_t words = (int32_t)fw_builder_take_number(b, 4);
    double number = 0;
    for (int i = 0; i < ABS(words) && !b->is_cut; i++)
        number += ldexp((double)fw_builder_take_number(b, 2), 15 * MIN(i, 64));
    return words < 0 ? -number : number;
}

static double take_double(fw_value_builder *b)
{
    union {
        uint64_t bits;
        double number;
    } value = {fw_builder_take_number(b, 8)};
    return value.number;
}

/* Its integers end where its first value, which is bytes, starts. */
static void skip_code_header(marshal *m)
{
    for (size_t size = 16; size <= 24 && m->code_header == 0; size += 4)
        if (size < m->b.rest.size && (m->b.rest.data[size] & ~TAKES_SLOT & 0xff) == 's')
            m->code_header = size;
    fw_builder_take(&m->b, m->code_header ? m->code_header : UINT64_MAX);
}

static bool open_container(marshal *m, char code, uint32_t slot)
{
    fw_open_value opened = {FW_VALUE_LIST, code, .slot = slot};
    if (code == '{') {
        opened.type = FW_VALUE_MAP;
        opened.wanted = FW_UNTIL_CLOSED;
    } else if (code == ')' || code == '(' || code == '[' || code == '>') {
        opened.wanted = fw_builder_take_number(&m->b, code == ')' ? 1 : 4);
    } else if (code == ':') {
        opened.wanted = 3;
    } else if (code == 'c') {
        skip_code_header(m);
        opened.wanted = CODE_START;
    } else {
        return false;
    }
    fw_builder_open(&m->b, opened);
    return true;
}

static fw_value take_plain(fw_value_builder *b, char code)
{
    switch (code) {
    case 'z':
    case 'Z':
        return fw_builder_take_text(b, fw_builder_take_number(b, 1));
    case 'u':
    case 't':
    case 'a':
    case 'A':
    case 's':
        return fw_builder_take_text(b, fw_builder_take_number(b, 4));
    case 'i':
        return fw_number_value((int32_t)fw_builder_take_number(b, 4));
    case 'I':
        return fw_number_value((double)(int64_t)fw_builder_take_number(b, 8));
    case 'l':
        return fw_number_value(take_long(b));
    case 'g':
        return fw_number_value(take_double(b));
    case 'T':
    case 'F':
        return fw_number_value(code == 'T');
    case 'y':
        fw_builder_take(b, 16);
        break;
    case 'N':
    case '.':
        break;
    default:
        fw_builder_fail(b, "this is no value of Python's marshal; save the profile again");
    }
    return (fw_value){0};
}

/* Python 2 has no flag for slots, and refers to its interned strings alone. */
static void read_value(marshal *m)
{
    fw_value_builder *b = &m->b;
    uint64_t byte = fw_builder_take_number(b, 1);
    char code = (char)(byte & ~(uint64_t)TAKES_SLOT);
    bool takes_slot = (byte & TAKES_SLOT) || (code == 't' && m->is_old);
    uint32_t slot = takes_slot ? fw_builder_new_slot(b) : FW_NO_SLOT;
    if (code == 'r' || code == 'R')
        fw_builder_refer(b, (int64_t)fw_builder_take_number(b, 4));
    else if (code == '0' && b->open->len > 0)
        fw_builder_end(b);
    else if (!open_container(m, code, slot))
        fw_builder_add(b, take_plain(b, code), slot);
}

static void end_code(fw_value_builder *b, fw_open_value *open)
{
    const fw_value *parts = &g_array_index(b->pending, fw_value, open->start);
    bool is_before_3_11 = parts[4].type != FW_VALUE_TEXT;
    if (open->wanted == CODE_START) {
        fw_builder_take(b, 4);
        open->wanted += is_before_3_11 ? 1 : 2;
        return;
    }
    uint32_t slot = open->slot;
    fw_builder_add(b, fw_value_at(fw_builder_close(b), is_before_3_11 ? 6 : 5), slot);
}

fw_value fw_value_read_python(fw_pool *pool, fw_source *source)
{
    marshal m = {.b = fw_builder_start_whole(pool, source)};
    m.is_old = fw_slice_starts(m.b.rest, "{(");
    while (fw_builder_goes_on(&m.b)) {
        fw_open_value *full = fw_builder_full(&m.b);
        if (!full)
            read_value(&m);
        else if (full->code == 'c')
            end_code(&m.b, full);
        else
            fw_builder_end(&m.b);
    }
    return fw_builder_finish(&m.b);
}
