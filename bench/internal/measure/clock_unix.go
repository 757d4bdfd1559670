//go:build unix

package measure

import (
	"syscall"
	"time"
)

// cpuTime returns the user and system time of all threads of the process.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		panic(err) // only bad arguments make it fail
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
