/* One gzip member after another, by ISA-L where the build has it, or by zlib at half the speed. */
#pragma once

#include "base/slice.h"

typedef struct fw_inflater fw_inflater;

typedef struct fw_inflated {
    size_t taken, given; /* bytes of input and of output */
    bool is_finished;    /* the member has ended, and the next call starts another */
    const char *damage;  /* or NULL */
} fw_inflated;

fw_inflater *fw_inflater_new(void);
void fw_inflater_free(void *inflater);
fw_inflated fw_inflate(fw_inflater *inflater, fw_slice input, char *into, size_t size);
