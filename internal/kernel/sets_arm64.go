//go:build !purego

package kernel

// Go runs on no arm64 processor that lacks NEON.
func vectorSets() []Set { return []Set{neon} }
