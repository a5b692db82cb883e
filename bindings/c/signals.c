//go:build plenum_c

// Garbage collectors on Linux stop threads with signals. A handler must not run on a goroutine's small stack, so Go's
// runtime, as it loads, moves every handler to the alternate stack. But .NET's overflows that, and Boehm's scans from
// wherever it finds itself. So this puts those handlers back, and blocks their signals while a thread is in Go.

#include "_cgo_export.h"

#ifdef __linux__

#include <pthread.h>
#include <signal.h>

static sigset_t moved; // the collectors' signals whose handlers Go has moved
static bool deferring;

// It runs before Go's constructor, which has no priority.
__attribute__((constructor(101))) static void note_handlers(void) {
    sigemptyset(&moved);
    for (int number = 1; number <= SIGRTMAX; number++) {
        struct sigaction action;
        if ((number >= SIGRTMIN || number == SIGPWR || number == SIGXCPU) && sigaction(number, NULL, &action) == 0 &&
            action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN && !(action.sa_flags & SA_ONSTACK)) {
            sigaddset(&moved, number);
        }
    }
}

static void put_back(void) {
    for (int number = 1; number <= SIGRTMAX; number++) {
        struct sigaction action;
        if (sigismember(&moved, number) == 1 && sigaction(number, NULL, &action) == 0) {
            action.sa_flags &= ~SA_ONSTACK;
            sigaction(number, &action, NULL);
            deferring = true;
        }
    }
}

PLENUM_API void plenum_defer_gc_signals(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, put_back);
}

static _Thread_local sigset_t hosts; // the mask that the thread had
static _Thread_local bool has_called;

void plenum_enter_go(void) {
    if (!deferring) return;
    pthread_sigmask(SIG_BLOCK, &moved, &hosts);
    if (!has_called) { // Go unblocks SIGRTMIN in a thread's first call, so make that a short one
        has_called = true;
        plenumGoMessage((uintptr_t)&has_called);
        pthread_sigmask(SIG_BLOCK, &moved, NULL);
    }
}

void plenum_leave_go(void) {
    if (deferring) pthread_sigmask(SIG_SETMASK, &hosts, NULL);
}

#else

PLENUM_API void plenum_defer_gc_signals(void) {}
void plenum_enter_go(void) {}
void plenum_leave_go(void) {}

#endif
