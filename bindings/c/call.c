//go:build plenum_c

#include "call.h"

// From main.go.
int32_t plenumGoCall(uintptr_t thread, int32_t op, void *slots);
uintptr_t plenumGoMessage(uintptr_t thread);

// Its address tells one thread from another.
static _Thread_local char thread;

PlenumErrorCode plenum_dispatch(int32_t op, Slot *slots) { return plenumGoCall((uintptr_t)&thread, op, slots); }

PLENUM_API const char *plenum_error_message(void) { return (const char *)plenumGoMessage((uintptr_t)&thread); }

void plenum_run_custom(uint64_t run, uint64_t user, void *bench, void *report) {
    ((PlenumCustomRun)run)((void *)user, bench, report);
}
