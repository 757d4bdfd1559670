//go:build !unix

package work

import "time"

var processStart = time.Now()

// cpuTime falls back to elapsed time, as the other tables do.
func cpuTime() time.Duration { return time.Since(processStart) }
