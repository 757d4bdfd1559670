// Command timestamps compares package iso8601 with segmentio's, on valid and invalid input.
package main

import (
	"fmt"
	"log"
	"time"

	segmentio "github.com/segmentio/encoding/iso8601"

	"github.com/briskjson/briskjson/bench/internal/measure"
	"github.com/briskjson/briskjson/iso8601"
)

const count = 256

// stamps returns different timestamps in one layout.
func stamps(layout string, zone *time.Location) []string {
	all, t := make([]string, count), time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	for i := range all {
		t = t.Add(77*time.Hour + 1234567890123)
		all[i] = t.In(zone).Format(layout)
	}
	return all
}

// damaged spoils one character of each, at every position in turn.
func damaged(all []string) []string {
	for i, s := range all {
		at := i % len(s)
		all[i] = s[:at] + "x" + s[at+1:]
	}
	return all
}

// onDay replaces the month and day of each.
func onDay(day string, all []string) []string {
	for i, s := range all {
		all[i] = s[:len("2006-")] + day + s[len(time.DateOnly):]
	}
	return all
}

func main() {
	const millis, nanos = "2006-01-02T15:04:05.000Z07:00", "2006-01-02T15:04:05.000000000Z07:00"
	east := time.FixedZone("", 2*60*60)
	fmt.Println("| input | Valid, ns | segmentio | ratio | Parse, ns | segmentio | ratio |\n|---|--:|--:|--:|--:|--:|--:|")
	for _, row := range []struct {
		name   string
		inputs []string
	}{
		{"seconds, UTC", stamps(time.RFC3339, time.UTC)},
		{"milliseconds, UTC", stamps(millis, time.UTC)},
		{"nanoseconds, UTC", stamps(nanos, time.UTC)},
		{"milliseconds, offset", stamps(millis, east)},
		{"date alone (Parse fails)", stamps(time.DateOnly, time.UTC)},
		{"30 February (Parse fails)", onDay("02-30", stamps(time.RFC3339, time.UTC))},
		{"one bad character, UTC", damaged(stamps(millis, time.UTC))},
		{"one bad character, offset", damaged(stamps(millis, east))},
		{"other text", stamps(time.RFC1123, time.UTC)},
	} {
		costs, err := measure.Schedule{Rounds: 9, Turn: 10 * time.Millisecond}.Compare(operations(row.inputs))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("| %s |", row.name)
		for i := 0; i < len(costs); i += 2 {
			ours, theirs := costs[i].Seconds*1e9/count, costs[i+1].Seconds*1e9/count
			fmt.Printf(" %.1f | %.1f | %.2fx |", ours, theirs, theirs/ours)
		}
		fmt.Println()
	}
}

// The results are kept so that no call can be optimised away.
var last struct {
	valid  bool
	parsed time.Time
}

// operations returns ours and segmentio's Valid, and then both Parse.
func operations(inputs []string) []measure.Op {
	return []measure.Op{
		func() error {
			for _, s := range inputs {
				last.valid = iso8601.Valid(s, iso8601.Flexible)
			}
			return nil
		},
		func() error {
			for _, s := range inputs {
				last.valid = segmentio.Valid(s, segmentio.Flexible)
			}
			return nil
		},
		func() error {
			for _, s := range inputs {
				last.parsed, _ = iso8601.Parse(s)
			}
			return nil
		},
		func() error {
			for _, s := range inputs {
				last.parsed, _ = segmentio.Parse(s)
			}
			return nil
		},
	}
}
