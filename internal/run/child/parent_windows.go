package child

import "os"

// AfterParent calls f on a goroutine of its own once the parent process has ended.
// A scan would otherwise learn of that only with its next result.
func AfterParent(f func()) {
	parent, err := os.FindProcess(os.Getppid())
	if err != nil {
		return // the pipes still end with it
	}
	go func() {
		if _, err := parent.Wait(); err == nil {
			f()
		}
	}()
}
