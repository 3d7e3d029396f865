/* Puts off the signals that would end the process, so that it can first clear up. */
#pragma once

#include <signal.h>
#include <stdbool.h>

typedef struct fw_interrupts {
    sigset_t held;
} fw_interrupts;

/* For the calling thread. A signal that the program handles, ignores or blocks is left to it. */
fw_interrupts fw_interrupts_hold(void);
bool fw_interrupts_have_come(const fw_interrupts *interrupts);
/* Does not return if one has come. */
void fw_interrupts_release(const fw_interrupts *interrupts);
