package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/bench/internal/ondemand"
)

func TestCommandLines(t *testing.T) {
	for _, test := range []struct{ line, before, after, flag string }{
		{"a b", "a", "b", "-tables=" + defaultTables},
		{"a", "a", ondemand.WorkingTree, "-rounds=0"},
		{"-tables codec|v2 a b", "a", "b", "-tables=codec|v2"},
		{"a -turn 1s b -rows ^x", "a", "b", "-rows=^x"},
	} {
		var messages strings.Builder
		got, err := parse(strings.Fields(test.line), &messages)
		if err != nil || got.before != test.before || got.after != test.after || !slices.Contains(got.flags, test.flag) {
			t.Errorf("%q gives %+v and %v, want %+v", test.line, got, err, test)
		}
	}
	for _, args := range [][]string{{}, {"a", "b", "c"}, {"a", ""}, {"-rows", "(", "a"}, {"-rounds", "-1", "a"}} {
		var messages strings.Builder
		if _, err := parse(args, &messages); err == nil || !strings.Contains(messages.String(), "usage:") {
			t.Errorf("%q gives %v and the message %q, want an error and the usage", args, err, &messages)
		}
	}
}
