package main

import (
	"strings"
	"testing"
)

func TestOnlyTheRealTableBuildsItsModule(t *testing.T) {
	for line, want := range map[string]bool{
		"":                                  false,
		"-tables all":                       false,
		"-tables everyday -cpuprofile real": false,
		"-tables whole-build":               true,
		"-tables real":                      true,
		"-rows k8s --tables=entry|^real$":   true,
	} {
		got := program(strings.Fields(line))
		if (got == "./real") != want {
			t.Errorf("%q runs %s", line, got)
		}
	}
}
