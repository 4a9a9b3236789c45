package main

import (
	"runtime/debug"
	"strings"
	"sync"
)

// release is set by the release build.
var release string

var version = sync.OnceValue(func() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return ""
})

func userAgent() string { return "itemgraph/" + strings.Trim(version(), "v()") }
