package codec_test

import (
	"fmt"
	"strings"
	"testing"
	"time"
	_ "time/tzdata" // so that the zones are there on every system

	"github.com/briskjson/briskjson/codec"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
)

func zoneNamed(t *testing.T, name string) *time.Location {
	t.Helper()
	zone, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	return zone
}

func TestLayoutsAndZones(t *testing.T) {
	oslo, when := zoneNamed(t, "Europe/Oslo"), time.Date(2027, 1, 1, 0, 30, 0, 0, time.FixedZone("", 9*3600))
	for _, c := range []struct{ layout, inUTC, inOslo string }{
		{"RFC3339", "2027-01-01T00:30:00+09:00", "2027-01-01T00:30:00+09:00"},
		{"Layout", "01/01 12:30:00AM '27 +0900", "01/01 12:30:00AM '27 +0900"},
		{"DateTime", "2026-12-31 15:30:00", "2026-12-31 16:30:00"},
		{"RFC1123", "Thu, 31 Dec 2026 15:30:00 UTC", "Thu, 31 Dec 2026 16:30:00 CET"},
		{"Mon, 02 Jan 2006 15:04:05 GMT", "Thu, 31 Dec 2026 15:30:00 GMT", "Thu, 31 Dec 2026 15:30:00 GMT"},
		{"2006-01-02T15:04Z", "2026-12-31T15:30Z", "2026-12-31T15:30Z"},
		{"2006-01-02 Zeit 15:04", "2026-12-31 Zeit 15:30", "2026-12-31 Zeit 16:30"},
	} {
		for text, c := range map[string]*codec.Codec{
			c.inUTC: newCodec(t, codec.TimeFormat(c.layout)), c.inOslo: newCodec(t, codec.TimeFormat(c.layout), codec.TimeZone(oslo)),
		} {
			var back time.Time
			writes(t, c, when, `"`+text+`"`)
			if err := c.Unmarshal([]byte(`"`+text+`"`), &back); err != nil || !back.Equal(when) {
				t.Errorf("%s was read as %v, %v", text, back, err)
			}
		}
	}

	days := newCodec(t, codec.TimeFormat("DateOnly"), codec.TimeZone(oslo))
	writes(t, days, when, `"2027-01-01"`)
	reads(t, days, `"2027-01-01"`, time.Date(2027, 1, 1, 0, 0, 0, 0, oslo))
	bothWays(t, days, time.Time{}, `"0001-01-01"`)
	// There this day had no midnight.
	brazil := zoneNamed(t, "America/Sao_Paulo")
	bothWays(t, newCodec(t, codec.TimeFormat("DateOnly"), codec.TimeZone(brazil)), time.Date(2017, 10, 15, 1, 0, 0, 0, brazil), `"2017-10-15"`)

	named := newCodec(t, codec.TimeFormat("RFC1123"))
	for _, name := range []string{"CET", "GMT+3"} {
		fails(t, named.Unmarshal([]byte(`"Thu, 31 Dec 2026 16:30:00 `+name+`"`), new(time.Time)), name, "codec.TimeZone")
	}
	if err := named.Unmarshal([]byte(`"Thu, 31 Dec 2026 16:30:00 GMT"`), new(time.Time)); err != nil {
		t.Error(err)
	}
	if err := named.Unmarshal([]byte(`"`+strings.Repeat("x", 9999)+`"`), new(time.Time)); err == nil || len(err.Error()) > 200 {
		t.Errorf("got %.300v", err)
	}
}

func TestTimesThatALayoutCannotHold(t *testing.T) {
	oslo := zoneNamed(t, "Europe/Oslo")
	for layout, when := range map[string]time.Time{
		"RFC822": time.Date(2080, 1, 1, 0, 0, 0, 0, oslo), "DateOnly": time.Date(10000, 1, 1, 0, 0, 0, 0, oslo),
		"2006-01-02 3:04": time.Date(2027, 1, 1, 15, 0, 0, 0, oslo), "2006-1/2 15": time.Date(-1, 1, 1, 0, 0, 0, 0, oslo),
		"200612": time.Date(2027, 1, 11, 0, 0, 0, 0, oslo), "unix": time.Unix(1<<62, 0),
		// The clock shows this time again an hour later.
		"DateTime": time.Date(2026, 10, 25, 0, 30, 0, 0, time.UTC),
	} {
		fails(t, marshalError(newCodec(t, codec.TimeFormat(layout), codec.TimeZone(oslo)), when), "cannot hold")
	}
}

func TestTimesReadBackAsTheSameInstant(t *testing.T) {
	zones := []*time.Location{time.UTC, time.FixedZone("", 5*3600+1800), time.FixedZone("XYZ", -3600-7), time.FixedZone("UTC", 3600)}
	for _, name := range []string{"Europe/Oslo", "America/St_Johns", "Asia/Kathmandu", "Asia/Bangkok", "Europe/London", "Australia/Lord_Howe"} {
		zones = append(zones, zoneNamed(t, name))
	}
	layouts := []string{
		"Layout", "ANSIC", "UnixDate", "RubyDate", "RFC850", "RFC1123", "RFC1123Z", "RFC3339", "RFC3339Nano", "DateTime", "unix",
		"2006-01-02 15:04:05 -07", "2006-01-02 15:04:05 -0700 MST", "20060102T150405Z", "2006 002 3:04:05PM",
	}
	written, tried := 0, 0
	repeat(t, 400, func(s random.Source) error {
		layout, zone := random.Pick(s, layouts...), random.Pick(s, zones...)
		c := newCodec(t, codec.TimeFormat(layout), codec.TimeZone(zone))
		for range 20 {
			when := time.Unix(s.Int64N(random.Pick[int64](s, 3e9, 3e9, 8e9))-random.Pick[int64](s, 0, 0, 0, 4e9), 0).In(random.Pick(s, zones...))
			text, err := c.Marshal(when)
			if tried++; err != nil {
				continue
			}
			var back time.Time
			if written++; c.Unmarshal(text, &back) != nil || !back.Equal(when) {
				return fmt.Errorf("%s in %v: %v was written as %s, and read as %v", layout, zone, when, text, back)
			}
		}
		return nil
	})
	if written < tried*8/10 {
		t.Errorf("only %d of %d times could be written", written, tried)
	}
}
