package child

import (
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// lingering returns a reader that watches its pipe for a moment before it sleeps.
// Waking a core that has gone idle can take longer than a small page does.
func lingering(requests io.Reader) io.Reader {
	if file, ok := requests.(*os.File); ok {
		return &lingerer{file, []unix.PollFd{{Fd: int32(file.Fd()), Events: unix.POLLIN}}}
	}
	return requests
}

type lingerer struct {
	file    *os.File
	watched []unix.PollFd
}

func (l *lingerer) Read(p []byte) (int, error) {
	const moment = 30 * time.Microsecond
	for start := time.Now(); time.Since(start) < moment; {
		if ready, _ := unix.Poll(l.watched, 0); ready != 0 { // reading finds any error
			break
		}
		unix.RawSyscall(unix.SYS_SCHED_YIELD, 0, 0, 0) // the parent may be waiting for this core
	}
	return l.file.Read(p)
}
