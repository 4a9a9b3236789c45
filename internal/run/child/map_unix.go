//go:build unix

package child

import (
	"os"
	"syscall"
)

// remap replaces a mapping of a file, or none, with one of this length.
func remap(file *os.File, old []byte, length int) ([]byte, error) {
	if old != nil {
		if err := syscall.Munmap(old); err != nil {
			return nil, err
		}
	}
	return syscall.Mmap(int(file.Fd()), 0, length, syscall.PROT_READ, syscall.MAP_SHARED)
}
