//go:build !windows

package child

import (
	"os"
	"time"
)

// AfterParent calls f on a goroutine of its own once the parent process has ended.
// The end of the requests does not always show that, since processes that the parent forked may hold its pipes.
func AfterParent(f func()) {
	// Linux's death signal would not do: it comes when the thread that started the child ends.
	parent := os.Getppid()
	go func() {
		for os.Getppid() == parent {
			time.Sleep(time.Second)
		}
		f()
	}()
}
