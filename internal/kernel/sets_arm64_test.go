//go:build !purego

package kernel

import "testing"

// The pinned hashes run on the default set, so they check NEON only while this holds.
func TestNEONIsTheDefault(t *testing.T) {
	if name := Available()[0].Name; name != "neon" {
		t.Errorf("the default set is %q", name)
	}
}
