//go:build !linux && !darwin

package scan

import "testing"

// guardedPage returns ordinary memory where there is no portable way to protect it.
func guardedPage(*testing.T) []byte { return make([]byte, 4096) }
