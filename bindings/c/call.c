//go:build plenum_c

#include "call.h"

// From main.go.
int32_t plenumGoCall(uintptr_t thread, int32_t op, void *slots);
uintptr_t plenumGoMessage(uintptr_t thread);

// Whether a call has failed on this thread. Its address tells the thread from the others, though not from one that has ended.
static _Thread_local bool failed;

PlenumErrorCode plenum_dispatch(int32_t op, Slot *slots) {
    PlenumErrorCode code = plenumGoCall((uintptr_t)&failed, op, slots);
    failed |= code != PLENUM_OK;
    return code;
}

PLENUM_API const char *plenum_error_message(void) {
    return failed ? (const char *)plenumGoMessage((uintptr_t)&failed) : "";
}

void plenum_run_custom(uint64_t run, uint64_t user, void *bench, void *report) {
    ((PlenumCustomRun)run)((void *)user, bench, report);
}
