//go:build !(darwin || dragonfly || freebsd || linux || netbsd || openbsd)

package wholebuild

import "os"

// lock does nothing where package syscall has no lock for files. Processes that run at the same time then repeat work.
func lock(*os.File) {}
