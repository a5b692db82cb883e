//go:build wasip1

// Command wasm is the WebAssembly module behind the npm package. The package's own code is its only caller.
package main

import (
	"unsafe"

	"github.com/plenum/plenum/bindings/internal/abi"
)

//go:wasmimport plenum runCustom
func runCustom(user uint64, bench, report unsafe.Pointer)

func init() {
	abi.Host = func(run abi.CustomRun, bench, report unsafe.Pointer) { runCustom(run.User, bench, report) }
}

//go:wasmexport call
func call(op int32, slots unsafe.Pointer) int32 { return int32(abi.Call(0, int(op), slots)) }

//go:wasmexport message
func message() unsafe.Pointer { return abi.Message(0) }

// reserved keeps from the collector the memory in which JavaScript writes arguments.
var reserved [][]uint64

//go:wasmexport reserve
func reserve(bytes uint32) unsafe.Pointer {
	words := make([]uint64, bytes/8+1)
	reserved = append(reserved, words)
	return unsafe.Pointer(&words[0])
}

func main() {}
