//go:build darwin || dragonfly || freebsd || linux || netbsd || openbsd

package wholebuild

import (
	"os"
	"syscall"
)

// lock waits until no other process holds the file, and holds it until it is closed. If that fails, work is only done twice.
func lock(file *os.File) { _ = syscall.Flock(int(file.Fd()), syscall.LOCK_EX) }
