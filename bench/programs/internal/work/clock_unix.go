//go:build unix

package work

import (
	"syscall"
	"time"
)

// cpuTime returns the user and system time of all threads of the process.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	Check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
