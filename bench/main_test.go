package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/bench/internal/measure"
)

func selection(tables, rows, libs string) *options {
	return &options{
		tables:   *regexp.MustCompile(tables),
		rows:     *regexp.MustCompile(rows),
		libs:     *regexp.MustCompile(libs),
		schedule: measure.Schedule{Rounds: 1, Turn: time.Millisecond},
	}
}

func TestRunPrintsWhatIsSelected(t *testing.T) {
	var out strings.Builder
	if err := run(&out, selection("^decode|valid", "tiny|search", "drop-in|goccy")); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, match := range regexp.MustCompile(`(?m)^(?:###|\|) (\w+)`).FindAllStringSubmatch(out.String(), -1) {
		got = append(got, match[1])
	}
	want := []string{"Decoding", "workload", "tiny", "tweet_search", "Validating", "workload", "tweet_search"}
	if !slices.Equal(got, want) || strings.Contains(out.String(), "sonic") {
		t.Errorf("want the lines %q and no other peer, got:\n%s", want, &out)
	}
}

func TestRunRejectsAnEmptySelection(t *testing.T) {
	var out strings.Builder
	if err := run(&out, selection("valid", "", "easyjson")); err == nil {
		t.Errorf("no error, and the output:\n%s", &out)
	}
}
