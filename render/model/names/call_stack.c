#include "model/names/call_stack.h"

#include <pthread.h>
#include <stdint.h>

#ifdef FW_HAVE_PTHREAD_GETATTR_NP
/* 0 if it is not known, as on a coroutine's stack. */
static size_t stack_left(void)
{
    /* For the main thread, the C library has to read /proc. */
    static _Thread_local struct {
        bool is_known;
        void *lowest;
        size_t size;
    } stack;
    pthread_attr_t attributes;
    if (!stack.is_known && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &stack.lowest, &stack.size);
        pthread_attr_destroy(&attributes);
    }
    stack.is_known = true;

    uintptr_t left = (uintptr_t)__builtin_frame_address(0) - (uintptr_t)stack.lowest;
    return left < stack.size ? left : 0;
}
#else
static size_t stack_left(void)
{
    return 0;
}
#endif

bool fw_call_with_stack(size_t size, void *(*function)(void *), void *argument)
{
    if (stack_left() >= size) {
        function(argument);
        return true;
    }
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_t thread;
    bool has_started = pthread_attr_setstacksize(&attributes, size) == 0 &&
                       pthread_create(&thread, &attributes, function, argument) == 0;
    pthread_attr_destroy(&attributes);
    return has_started && pthread_join(thread, NULL) == 0;
}
