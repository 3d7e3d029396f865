/* Room for code that recurses, whatever the stack of the thread that called the library. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/*
 * Calls `function` with at least `size` bytes of stack, on a thread of its own if this one has less
 * left, and waits for it. False if there can be no such thread.
 */
bool fw_call_with_stack(size_t size, void *(*function)(void *), void *argument);
