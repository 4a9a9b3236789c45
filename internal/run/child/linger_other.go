//go:build !linux

package child

import "io"

func lingering(requests io.Reader) io.Reader { return requests }
