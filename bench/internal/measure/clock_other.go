//go:build !unix

package measure

import "time"

var processStart = time.Now()

// cpuTime falls back to elapsed time, which is close on one idle core. Windows
// counts CPU time in steps of 16 ms, too coarse for a turn.
func cpuTime() time.Duration { return time.Since(processStart) }
