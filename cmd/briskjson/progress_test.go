package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyLongRunsShowProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shown := func(length time.Duration) string {
			var terminal strings.Builder
			report, end := startProgress(&terminal)
			report("loading " + strings.Repeat("x", 200))
			time.Sleep(length)
			end()
			return terminal.String()
		}
		if got := shown(progressDelay / 2); got != "" {
			t.Errorf("a short run showed %q", got)
		}
		lines := strings.Split(shown(progressDelay+progressInterval/2), "\r")
		if len(lines) != 4 || !strings.HasPrefix(lines[1], "briskjson: loading x") || lines[2] != strings.Repeat(" ", len(lines[1])) {
			t.Errorf("a long run showed %q", lines)
		}
	})
	if report, _ := showProgress(new(strings.Builder)); report != nil {
		t.Error("progress goes to what is no terminal")
	}
}
