/*
 * Names are compared whole, so "sparkline" is not "park". They are first brought to one spelling:
 * "Object.wait" for a method, "pthread_cond_wait" for any of glibc's aliases, and "threading.py
 * wait" for Python.
 */
#include "transform/idle.h"

#include "model/names/symbol.h"

/* These wait, whatever runs inside them. */
static const char waits[] =
    /* JVM */
    "Object.wait,Object.wait0,Thread.sleep,Thread.sleep0,Thread.sleepNanos0,Unsafe.park,"
    "LockSupport.park,LockSupport.parkNanos,LockSupport.parkUntil,EPoll.wait,KQueue.poll,"
    "EPollArrayWrapper.epollWait,Native.epollWait,Native.epollWait0,WEPoll.wait,Net.accept,"
    "Net.poll,PlainSocketImpl.socketAccept,Reference.waitForReferencePendingList,Parker.park,"
    "PlatformEvent.park,PlatformMonitor.wait,PosixSemaphore.wait,"
    /* libc */
    "pthread_cond_wait,pthread_cond_timedwait,pthread_cond_clockwait,pthread_cond_wait_common,"
    "pthread_join,pthread_clockjoin_ex,pthread_barrier_wait,sem_wait,sem_timedwait,new_sem_wait,"
    "new_sem_wait_slow,new_sem_wait_slow64,futex_abstimed_wait_common,futex_abstimed_wait_common64,"
    "futex_wait_cancelable,futex_abstimed_wait_cancelable,nanosleep,clock_nanosleep,usleep,"
    "epoll_wait,epoll_pwait,epoll_pwait2,ppoll,pselect,sigwait,sigwaitinfo,sigtimedwait,sigsuspend,"
    "waitpid,waitid,wait4,"
    /* Linux */
    "do_idle,cpu_idle,cpu_idle_loop,cpuidle_enter,cpuidle_enter_state,default_idle,intel_idle,"
    "poll_idle,native_safe_halt,pv_native_safe_halt,futex_wait,do_epoll_wait,do_nanosleep,do_wait,"
    /* macOS */
    "mach_msg_trap,mach_msg2_trap,psynch_cvwait,semwait_signal,semaphore_wait_trap,"
    "semaphore_timedwait_trap,workq_kernreturn,ulock_wait,ulock_wait2,kevent,kevent64,kevent_id,"
    /* Go */
    "runtime.gopark,runtime.notesleep,runtime.notetsleep,runtime.notetsleepg,runtime.futexsleep,"
    "runtime.netpollblock,runtime.epollwait,runtime.usleep,time.Sleep,"
    /* Python */
    "threading.py wait,threading.py _wait_for_tstate_lock,selectors.py select,socket.py accept,"
    "subprocess.py _try_wait,time.sleep,time_sleep,"
    "<built-in method time.sleep>,<time.sleep>,<built-in method select.select>,"
    "<method 'poll' of 'select.epoll' objects>,<method 'poll' of 'select.poll' objects>,"
    "<method 'acquire' of '_thread.lock' objects>,"
    /* Ruby */
    "Kernel#sleep,Thread#join,Queue#pop,Thread.Queue#pop,ConditionVariable#wait,IO.select,"
    /* Node */
    "(idle),uv_cond_wait,uv_sem_wait";

/* These wait only as a leaf, since anyone may use such a name: Rust's futures run in poll. */
static const char leaf_waits[] = "accept,accept4,park,pause,poll,select,sleep,wait,"
                                 "thread.py _worker,threading.py join";

typedef enum waiting {
    RUNS,
    WAITS,
    WAITS_IF_LEAF,
    ENTERS_KERNEL, /* it is below a wait without being further work */
} waiting;

/* Without ".constprop.0" or "@GLIBC_2.3". */
static fw_slice without_clone_suffix(fw_slice name)
{
    for (size_t at = 1; at < name.size; at++) {
        if (name.data[at] != '.' && name.data[at] != '@')
            continue;
        size_t size = MIN(strcspn(name.data + at + 1, "."), name.size - at - 1);
        if (name.data[at] == '@' || fw_symbol_is_suffix((fw_slice){name.data + at + 1, size}))
            return fw_slice_head(name, at);
    }
    return name;
}

static fw_slice take_last_component(fw_slice *name)
{
    size_t start = name->size;
    while (start > 0 && !strchr(".:/`", name->data[start - 1]))
        start--;
    fw_slice last = fw_slice_from(*name, start);
    name->size = start > 0 && strchr("/`", name->data[start - 1]) ? 0 : start;
    while (fw_slice_strip_suffix(name, ".") || fw_slice_strip_suffix(name, ":"))
        continue;
    return last;
}

static void spell(const fw_frame *frame, GString *spelling)
{
    fw_slice name = fw_symbol_without_arguments(fw_slice_of(frame->name));
    const char *script = *frame->file ? frame->file : frame->name + name.size;
    const char *python = strstr(script, ".py");
    fw_slice owner = {0};
    if (python) {
        owner = fw_slice_between(script, python + strlen(".py"));
        owner = fw_slice_after_last(fw_slice_after_last(owner, '('), '/');
    } else {
        fw_slice rest = without_clone_suffix(name);
        name = take_last_component(&rest);
        owner = take_last_component(&rest);
        while (owner.size == 0 &&
               (fw_slice_strip_prefix(&name, "_") || fw_slice_strip_prefix(&name, "GI_") ||
                fw_slice_strip_prefix(&name, "libc_")))
            continue;
    }
    g_string_truncate(spelling, 0);
    if (owner.size > 0)
        g_string_append_c(g_string_append_len(spelling, owner.data, (gssize)owner.size),
                          python ? ' ' : '.');
    g_string_append_len(spelling, name.data, (gssize)name.size);
}

static void list_names(GHashTable *known, const char *list, waiting meaning)
{
    g_autofree char **names = g_strsplit(list, ",", -1);
    for (char **name = names; *name; name++)
        g_hash_table_insert(known, *name, GINT_TO_POINTER(meaning));
}

static uint8_t *classify_frames(const fw_profile *profile)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    list_names(known, waits, WAITS);
    list_names(known, leaf_waits, WAITS_IF_LEAF);

    g_autoptr(GString) spelling = g_string_new(NULL);
    uint8_t *classes = g_new0(uint8_t, fw_frames_count(&profile->frames));
    for (fw_frame_id id = 1; id < fw_frames_count(&profile->frames); id++) {
        const fw_frame *frame = fw_profile_frame(profile, id);
        if (frame->kind == FW_KIND_THREAD)
            continue;
        spell(frame, spelling);
        classes[id] = (uint8_t)GPOINTER_TO_INT(g_hash_table_lookup(known, spelling->str));
        /* A reader that knows marks each frame of a wait, so one below that is not marked works. */
        if (classes[id] == RUNS && frame->kind == FW_KIND_IDLE)
            classes[id] = WAITS_IF_LEAF;
        if (classes[id] == RUNS &&
            (frame->kind == FW_KIND_KERNEL || strstr(frame->name, "syscall")))
            classes[id] = ENTERS_KERNEL;
    }
    return classes;
}

bool *fw_idle_nodes(const fw_profile *profile)
{
    const fw_tree *tree = &profile->tree;
    g_autofree uint8_t *classes = classify_frames(profile);
    g_autofree uint8_t *stacks = g_new0(uint8_t, tree->count);
    bool *idle = g_new0(bool, tree->count);
    for (fw_node_id id = 1; id < tree->count; id++) {
        uint8_t above = stacks[tree->nodes[id].parent];
        uint8_t own = classes[tree->nodes[id].frame];
        stacks[id] = above == WAITS || own == ENTERS_KERNEL ? above : own;
        idle[id] = stacks[id] != RUNS;
    }
    return idle;
}
