package segmentio

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	theirs "github.com/segmentio/encoding/iso8601"

	ours "github.com/briskjson/briskjson/iso8601"
)

func TestTimestamps(t *testing.T) {
	if got, want := [...]ours.ValidFlags{
		ours.Strict, ours.AllowSpaceSeparator, ours.AllowMissingTime, ours.AllowMissingSubsecond, ours.AllowMissingTimezone, ours.AllowNumericTimezone, ours.Flexible,
	}, [...]theirs.ValidFlags{
		theirs.Strict, theirs.AllowSpaceSeparator, theirs.AllowMissingTime, theirs.AllowMissingSubsecond, theirs.AllowMissingTimezone, theirs.AllowNumericTimezone, theirs.Flexible,
	}; fmt.Sprint(got) != fmt.Sprint(want) {
		t.Fatalf("the flags are %v, want %v", got, want)
	}
	r := rand.New(rand.NewPCG(1, 2))
	oneOf := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	for range 200_000 {
		s := oneOf("2024-02-29", "2023-02-29", "0000-01-01", "9999-12-31", "2020-13-01") + oneOf("T", "T", " ") +
			oneOf("00:00:00", "23:59:59", "23:59:60", "24:00:00") + ".123456789012"[:r.IntN(14)] + oneOf("", "Z", "Z", "+07:00", "-0130", " +02:00", " -0200")
		intact := r.IntN(2) == 0
		if i := r.IntN(len(s)); !intact {
			s = s[:i] + oneOf("", "0", "9", ":", "-", "+", ".", "T", "Z", " ", "/", "\xb0") + oneOf(s[i:], s[i+1:], "")
		}
		flags := r.IntN(64) | r.IntN(64)
		if want := theirs.Valid(s, theirs.ValidFlags(flags)); ours.Valid(s, ours.ValidFlags(flags)) != want {
			t.Fatalf("Valid(%q, %b) is not %t", s, flags, want)
		}
		// Of damaged input segmentio accepts more: see TestMalformedTimestamps.
		got, err := ours.Parse(s)
		if want, wantErr := theirs.Parse(s); (intact || err == nil) && ((err == nil) != (wantErr == nil) || !reflect.DeepEqual(got, want)) {
			t.Fatalf("Parse(%q) = %v, %v; want %v, %v", s, got, err, want, wantErr)
		}
	}
}

func TestMalformedTimestamps(t *testing.T) {
	for _, s := range []string{"2024/01/02T03:04:05Z", "2024-01-02T3:04:05+01:00", "2024-01-02T03:04:05,5+01:00", "2024-01-02T03:04:05+24:60"} {
		_, err := ours.Parse(s)
		if _, segmentio := theirs.Parse(s); err == nil || segmentio != nil {
			t.Errorf("%s: got %v, and from segmentio %v; want an error only from us", s, err, segmentio)
		}
	}
}
