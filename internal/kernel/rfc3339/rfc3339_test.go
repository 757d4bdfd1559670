package rfc3339

import (
	"math/rand/v2"
	"reflect"
	"testing"
	"time"
)

func TestAgreesWithPackageTime(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	const first, last = -62167219200, 253402300800
	for range 100_000 {
		unix := []int64{first + r.Int64N(last-first), first - 90000 + r.Int64N(180000), last - 90000 + r.Int64N(180000)}[r.IntN(3)]
		zone := []*time.Location{time.UTC, time.Local, time.FixedZone("", r.IntN(180000)-90000), time.FixedZone("", r.IntN(200)-100)}[r.IntN(4)]
		step := int64(nanoScale[r.IntN(10)])
		moment := time.Unix(unix, r.Int64N(1e9)/step*step).In(zone)

		var room [MaxLen]byte
		text := room[:Put(&room, moment)]
		if want, _ := moment.MarshalText(); string(text) != string(want) {
			t.Fatalf("Put(%v) = %q, want %q", moment, text, want)
		}
		if len(text) == 0 {
			continue
		}
		damaged := r.IntN(2) == 0
		if damaged {
			text[r.IntN(len(text))] = "0123569:-+.TZ/ \xb0"[r.IntN(16)]
		}
		got, n := Parse(text)
		if n == 0 && damaged {
			continue
		}
		var want time.Time
		if err := want.UnmarshalText(text[:n]); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("Parse(%q) = %v, %d; want %v, %v", text, got, n, want, err)
		}
	}
}
