package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// progressDelay is the time before anything is shown. A usual run is over sooner.
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
	// progressWidth fits any terminal, so that the line never wraps and can be overwritten.
	progressWidth = 60
)

// showProgress starts a line of progress on w. It returns a function to call with each step, which is nil
// unless w is a terminal, and one that erases the line.
func showProgress(w io.Writer) (report func(step string), end func()) {
	if f, ok := w.(*os.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode()&fs.ModeCharDevice != 0 {
			return startProgress(w)
		}
	}
	return nil, func() {}
}

func startProgress(w io.Writer) (report func(step string), end func()) {
	var latest atomic.Pointer[string]
	latest.Store(new(""))
	var display sync.WaitGroup
	done := make(chan struct{})
	display.Go(func() {
		for wait := progressDelay; ; wait = progressInterval {
			select {
			case <-time.After(wait):
				fmt.Fprintf(w, "\r%-*.*s", progressWidth, progressWidth, "briskjson: "+*latest.Load())
			case <-done:
				if wait != progressDelay {
					fmt.Fprint(w, "\r"+strings.Repeat(" ", progressWidth)+"\r")
				}
				return
			}
		}
	})
	return func(step string) { latest.Store(&step) }, func() {
		close(done)
		display.Wait()
	}
}
