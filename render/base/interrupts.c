#include "base/interrupts.h"

#include <glib.h>

static const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};

static bool would_end_process(int number, const sigset_t *blocked)
{
    struct sigaction action;
    return !sigismember(blocked, number) && sigaction(number, NULL, &action) == 0 &&
           action.sa_handler == SIG_DFL;
}

fw_interrupts fw_interrupts_hold(void)
{
    fw_interrupts interrupts;
    sigset_t blocked;
    sigemptyset(&interrupts.held);
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        if (would_end_process(signals[i], &blocked))
            sigaddset(&interrupts.held, signals[i]);
    pthread_sigmask(SIG_BLOCK, &interrupts.held, NULL);
    return interrupts;
}

bool fw_interrupts_have_come(const fw_interrupts *interrupts)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        if (sigismember(&interrupts->held, signals[i]) && sigismember(&pending, signals[i]))
            return true;
    return false;
}

void fw_interrupts_release(const fw_interrupts *interrupts)
{
    pthread_sigmask(SIG_UNBLOCK, &interrupts->held, NULL);
}
