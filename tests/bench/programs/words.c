/* Counts and sorts words. The argument is the work of checksum(), in percent. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAMED __attribute__((noinline))

enum {
    WORDS = 40000,
    LONGEST = 12,
    BUCKETS = 1 << 20,
    ROUNDS = 60,
};

static unsigned long seed = 1;
static char words[WORDS][LONGEST];
static unsigned counts[BUCKETS];

static NAMED unsigned long next_random(void)
{
    return seed = seed * 48271 % 2147483647;
}

static NAMED void make_words(void)
{
    for (int i = 0; i < WORDS; i++)
        (void)snprintf(words[i], LONGEST, "%lx", next_random());
}

static NAMED unsigned hash(const char *word)
{
    unsigned sum = 0;
    while (*word)
        sum = sum * 131 + (unsigned char)*word++;
    return sum;
}

static NAMED void count_words(void)
{
    for (int i = 0; i < WORDS; i++)
        counts[hash(words[i]) % BUCKETS]++;
}

static NAMED int compare(const void *left, const void *right)
{
    return strcmp(left, right);
}

static NAMED unsigned long checksum(long effort)
{
    unsigned long sum = 0;
    for (size_t i = 0; i < sizeof words * (size_t)effort / 110; i++)
        sum = (sum * 33 + ((const unsigned char *)words)[i % sizeof words]) % 65521;
    return sum;
}

int main(int argc, char **argv)
{
    unsigned long result = 0;
    for (int round = 0; argc > 1 && round < ROUNDS; round++) {
        make_words();
        count_words();
        qsort(words, WORDS, LONGEST, compare);
        result += checksum(strtol(argv[1], NULL, 10)) + counts[round];
    }
    printf("%lu\n", result);
    return 0;
}
