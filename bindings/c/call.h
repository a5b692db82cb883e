// What the exported functions share. It is no part of the API.

#ifdef _WIN32
#define PLENUM_API __declspec(dllexport)
#endif

#include "plenum.h"

#define CHECK(holds) _Static_assert(holds, "the compiler lays a struct out otherwise than bindings/gen does")

// An argument, as the package abi takes it.
typedef union {
    uint64_t word;
    int32_t integer;
    double real;
    const void *pointer;
    PlenumCustomRun run;
} Slot;

#ifndef _WIN32
#pragma GCC visibility push(hidden)
#endif

PlenumErrorCode plenum_dispatch(int32_t op, Slot *slots);
void plenum_run_custom(uint64_t run, uint64_t user, void *bench, void *report);

// These go around whatever a thread does in Go.
void plenum_enter_go(void);
void plenum_leave_go(void);

#ifndef _WIN32
#pragma GCC visibility pop
#endif
