package iso8601_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/iso8601"
)

// sample returns a timestamp of any form, often out of range or damaged.
func sample(r *rand.Rand) string {
	oneOf := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	s := fmt.Sprintf("%04d-%02d-%02d", r.IntN(100)*100+r.IntN(100)*r.IntN(2), r.IntN(14), r.IntN(33))
	if r.IntN(8) > 0 {
		s += fmt.Sprintf("%s%02d:%02d:%02d", oneOf("T", "T", " "), r.IntN(25), r.IntN(61), r.IntN(61))
		s += oneOf("", fmt.Sprintf(".%012d", r.Int64N(1e12))[:1+r.IntN(13)])
		offset := fmt.Sprintf("%s%s%02d%s%02d", oneOf("", "", " "), oneOf("+", "-"), r.IntN(26), oneOf(":", ":", ""), r.IntN(62))
		s += oneOf("", "Z", "+00:00", offset, offset)
	}
	if r.IntN(3) == 0 {
		i, n := r.IntN(len(s)), r.IntN(16)
		s = s[:i] + oneOf("", "019:/-+.,TZz \x00\xb0\xff"[n:n+1]) + oneOf(s[i:], s[i+1:], "")
	}
	return s
}

var grammar = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)(?:([T ])(\d\d:\d\d:\d\d)(\.\d+)?(Z|( ?)([+-]\d\d)(:?)(\d\d))?)?$`)

// analyse returns the flags that s needs, its digits of fraction, and s as RFC 3339.
func analyse(s string) (needs iso8601.ValidFlags, fraction int, canonical string) {
	m := grammar.FindStringSubmatch(s)
	switch {
	case m == nil:
		return -1, 0, ""
	case m[2] == "":
		return iso8601.AllowMissingTime, 0, s + "T00:00:00Z"
	}
	for flag, needed := range map[iso8601.ValidFlags]bool{
		iso8601.AllowSpaceSeparator: m[2] == " " || m[6] == " ", iso8601.AllowMissingSubsecond: m[4] == "",
		iso8601.AllowMissingTimezone: m[5] == "", iso8601.AllowNumericTimezone: m[7] != "" && m[8] == "",
	} {
		if needed {
			needs |= flag
		}
	}
	zone := "Z"
	if m[7] != "" {
		zone = m[7] + ":" + m[9]
		if m[7][1:] > "23" || m[9] > "59" { // package time allows one more of each
			zone = "out of range"
		}
	}
	return needs, len(m[4]) - 1, m[1] + "T" + m[3] + m[4] + zone
}

func TestAgreesWithPackageTime(t *testing.T) {
	r, accepted := rand.New(rand.NewPCG(1, 2)), 0
	for range 100_000 {
		s, flags := sample(r), iso8601.ValidFlags(r.IntN(64)|r.IntN(64))
		needs, fraction, canonical := analyse(s)
		want, wantErr := time.Parse(time.RFC3339, canonical)
		check := func(name string, shaped bool, got time.Time, err error) {
			if ok := shaped && wantErr == nil; ok != (err == nil) || ok && !reflect.DeepEqual(got, want) || !ok && !got.IsZero() {
				t.Fatalf("%s of %q, flags %b: got %v, %v; want %v, %v", name, s, flags, got, err, want, wantErr)
			}
		}
		valid := needs&^flags == 0 && fraction <= 9
		if iso8601.Valid(s, flags) != valid {
			t.Fatalf("Valid(%q, %b) is not %t", s, flags, valid)
		}
		got, err := iso8601.ParseWith(s, flags)
		check("ParseWith", valid, got, err)
		got, err = iso8601.Parse(s)
		check("Parse", needs&^iso8601.AllowMissingSubsecond == 0, got, err)
		if err == nil {
			accepted++
		}
	}
	if accepted < 5000 {
		t.Errorf("only %d samples were timestamps", accepted)
	}
}

func TestAppend(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		zone := []*time.Location{time.UTC, time.FixedZone("", r.IntN(200_000)-100_000), time.FixedZone("", r.IntN(200)-100)}[r.IntN(3)]
		moment := time.Unix(r.Int64N(4e11)-1e11, r.Int64N(1e9)/1000*r.Int64N(2)).In(zone)
		if got, want := string(iso8601.Append([]byte("#"), moment)), "#"+moment.Format(time.RFC3339Nano); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}

func TestAllocations(t *testing.T) {
	room, now := make([]byte, 0, 64), time.Now()
	for _, s := range []string{"2024-02-29T12:00:00.5Z", "2024-02-29", "2023-02-29T12:00:00+05:30", "2024-02-29T12:00:00+05:30Z", strings.Repeat("x", 99)} {
		if got := testing.AllocsPerRun(10, func() {
			iso8601.Valid(s, iso8601.Flexible)
			_, _ = iso8601.Parse(s)
			_, _ = iso8601.ParseWith(s, iso8601.Flexible)
			iso8601.Append(room, now)
		}); got != 0 {
			t.Errorf("%s: %v allocations", s, got)
		}
	}
}
