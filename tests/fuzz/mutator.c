/* Puts numbers at the edges of their types into text, which changing bytes hardly ever does. */
#include <glib.h>
#include <stdint.h>
#include <string.h>

static const char *const edges[] = {
    "0",
    "1",
    "-1",
    "0.5",
    "2147483647",
    "-2147483649",
    "4294967295",
    "4294967296",
    "9007199254740993",
    "9223372036854775807",
    "18446744073709551615",
    "ffffffffffffffff",
    "1e30",
    "1e300",
    "1.7e308",
    "-1.7e308",
    "1e-300",
    "5e-324",
    "null",
};

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    enum {
        ONE_IN = 3
    };
    if (size == 0 || seed % ONE_IN != 0)
        return LLVMFuzzerMutate(data, size, room);
    seed /= ONE_IN;
    const char *edge = edges[seed % G_N_ELEMENTS(edges)];
    size_t length = strlen(edge);

    size_t start = seed / G_N_ELEMENTS(edges) % size;
    while (start < size && !g_ascii_isdigit(data[start]))
        start++;
    size_t end = start;
    while (start > 0 && g_ascii_isdigit(data[start - 1]))
        start--;
    while (end < size && g_ascii_isdigit(data[end]))
        end++;
    if (start == end || size - (end - start) + length > room)
        return LLVMFuzzerMutate(data, size, room);

    memmove(data + start + length, data + end, size - end);
    for (size_t i = 0; i < length; i++)
        data[start + i] = (uint8_t)edge[i];
    return size - (end - start) + length;
}
