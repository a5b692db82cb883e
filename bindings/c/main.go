//go:build plenum_c

// Command c is the C library: see plenum.h, and the script build. Its tag keeps it from
// "go vet ./..." and "go test ./...", which must not need a C compiler.
package main

// #include "call.h"
import "C"

import (
	"unsafe"

	"github.com/plenum/plenum/bindings/internal/abi"
)

func init() {
	abi.Host = func(run abi.CustomRun, bench, report unsafe.Pointer) {
		C.plenum_run_custom(C.uint64_t(run.Function), C.uint64_t(run.User), bench, report)
	}
}

//export plenumGoCall
func plenumGoCall(thread uintptr, op int32, slots unsafe.Pointer) int32 {
	return int32(abi.Call(thread, int(op), slots))
}

//export plenumGoMessage
func plenumGoMessage(thread uintptr) uintptr { return uintptr(abi.Message(thread)) }

func main() {}
