/* Writing to an open file descriptor. */
#include "flamewright.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

bool fw_write_to_fd(void *fd, const void *data, size_t size)
{
    int descriptor = *(const int *)fd;
    for (size_t done = 0; done < size;) {
        ssize_t part = write(descriptor, (const char *)data + done, size - done);
        if (part >= 0)
            done += (size_t)part;
        else if (errno == EAGAIN) /* some parents hand down a non-blocking pipe */
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return false;
    }
    return true;
}
