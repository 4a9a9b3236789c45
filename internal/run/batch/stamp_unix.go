//go:build unix

package batch

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// fileStamp has the time of the last change of status, which cp -p, rsync and touch cannot set back.
func fileStamp(file *os.File) string {
	var status unix.Stat_t
	if err := unix.Fstat(int(file.Fd()), &status); err != nil {
		return ""
	}
	return fmt.Sprintf("%d-%d-%d", status.Size, status.Mtim.Nano(), status.Ctim.Nano())
}
