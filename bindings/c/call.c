//go:build plenum_c

#include "_cgo_export.h"

// Whether a call has failed on this thread. Its address tells the thread from the others, though not from one that has ended.
static _Thread_local bool failed;

PlenumErrorCode plenum_dispatch(int32_t op, Slot *slots) {
    plenum_enter_go();
    PlenumErrorCode code = plenumGoCall((uintptr_t)&failed, op, slots);
    plenum_leave_go();
    failed |= code != PLENUM_OK;
    return code;
}

PLENUM_API const char *plenum_error_message(void) {
    if (!failed) return "";
    plenum_enter_go();
    uintptr_t message = plenumGoMessage((uintptr_t)&failed);
    plenum_leave_go();
    return (const char *)message;
}

void plenum_run_custom(uint64_t run, uint64_t user, void *bench, void *report) {
    plenum_leave_go();
    ((PlenumCustomRun)run)((void *)user, bench, report);
    plenum_enter_go();
}
