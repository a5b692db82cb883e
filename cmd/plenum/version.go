package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// version is stamped by scripts/release. Other builds take theirs from the module.
var version string

func versionLine() string {
	var module string
	if build, ok := debug.ReadBuildInfo(); ok {
		module = build.Main.Version
	}
	return fmt.Sprintf("plenum %s %s/%s", cmp.Or(version, module, "(devel)"), runtime.GOOS, runtime.GOARCH)
}
