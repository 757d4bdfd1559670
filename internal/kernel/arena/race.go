//go:build race

package arena

import (
	"reflect"
	"runtime"
	"strings"
)

// Under the race detector a reset uses no memory again, so that every later access to it is known to be a mistake.
const detectsRaces = true

// expireUnseen overwrites the memory on another goroutine, and waits for that in a way that the race detector does
// not see. It then reports each later access as a race with those writes. It does not watch strings, so they turn into question marks.
func (m *memory) expireUnseen() {
	var writes []func()
	m.text.rewind(func(text []byte, n int) {
		writes = append(writes, func() { copy(text, strings.Repeat("?", n)) })
	})
	for _, p := range m.inUse {
		writes = append(writes, p.expire()...)
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		overwriteValuesUsedAfterReset(writes)
	}()
	runtime.RaceDisable()
	<-done
	runtime.RaceEnable()
}

// overwriteValuesUsedAfterReset has a name that explains the race detector's report.
func overwriteValuesUsedAfterReset(writes []func()) {
	for _, write := range writes {
		write()
	}
}

// noteWrite tells the race detector of a write to the n bytes that a pointer or a map points to.
func noteWrite(pointer reflect.Value, n int) { runtime.RaceWriteRange(pointer.UnsafePointer(), n) }
