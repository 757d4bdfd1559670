//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"bytes"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"
	"time"
)

// checkV2 compares Marshal and MarshalWrite with those of encoding/json/v2, under several lists of options.
func checkV2(t *testing.T, values ...any) {
	t.Helper()
	// The standard package varies this word from run to run.
	text := func(err error) string { return strings.Replace(fmt.Sprint(err), "unable to", "cannot", 1) }
	for n, option := range []jsonv2.Options{
		jsonv2.DefaultOptionsV2(), jsonv2.StringifyNumbers(true), jsontext.AllowInvalidUTF8(true), jsontext.WithIndent("  "), jsontext.SpaceAfterComma(true),
	} {
		options := []jsonv2.Options{option, jsonv2.Deterministic(true)}
		for _, v := range values {
			want, wantErr := jsonv2.Marshal(v, options...)
			got, err := v2EngineFor(options...).Marshal(v)
			if !bytes.Equal(got, want) || text(err) != text(wantErr) {
				t.Errorf("Marshal of %T with option %d:\ngot  %.300s, %v\nwant %.300s, %v", v, n, got, err, want, wantErr)
			}
			var w recorder
			err = v2EngineFor(options...).MarshalWrite(&w, v)
			if err == nil && !bytes.Equal(w.Bytes(), want) || text(err) != text(wantErr) {
				t.Errorf("MarshalWrite of %T with option %d:\ngot  %.300s, %v\nwant %.300s, %v", v, n, &w, err, want, wantErr)
			}
			// The same pooled Encoder goes on to serve the other rules.
			if got, _ := Marshal("\xff\u2028", 0); !bytes.HasSuffix(got, []byte(`\u2028"`)) {
				t.Fatalf("after a call of v2, Marshal gives %s", got)
			}
		}
	}
}

func TestV2Samples(t *testing.T) {
	for _, sample := range samples {
		checkV2(t, sample.value)
	}
}

func TestV2ErrorsOfSharedCode(t *testing.T) {
	type quoted struct {
		F float64 `json:",string"`
	}
	for _, bad := range []any{math.NaN(), quoted{math.Inf(1)}, time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC), "\xff", failing{}} {
		checkV2(t, bad, []any{sliceOf(300, sampleOrder), 1, bad}) // the second fails after a flush
	}
}

func TestV2Names(t *testing.T) {
	type open struct {
		A    []int          `json:"a,omitempty"`
		Rest map[string]int `json:",embed"`
	}
	checkV2(t,
		map[string]any{"\xfe": 1, "\xff": 1}, map[literal]int{`"b"`: 1, ` "a"`: 2}, map[literal]int{`"a"`: 1, `"\u0061"`: 1}, map[literal]int{"1": 1},
		map[float64]int{2: 1, 10: 2}, mapOf(5000, func(i int) float64 { return float64(i) }, sampleInt),
		open{nil, map[string]int{"b": 1, "a": 2}}, open{[]int{1}, map[string]int{"b": 1, "a": 2}}, open{nil, map[string]int{"a": 1, "\xff": 2}},
	)
}

func TestV2StreamDoesNotCopyALargeMap(t *testing.T) {
	for _, v := range []any{mapOf(5000, sampleString, sampleInt), mapOf(5000, sampleString, func(int) any { return nil })} {
		c := v2EngineFor().begin()
		c.out.w, c.maps = io.Discard, mapState{}
		if err := c.streamTo(c, c.flags, func(e *Encoder) int { return e.Any(0, &v) }); err != nil || cap(c.maps.names) > 0 {
			t.Errorf("%T: space for %d names, with error %v", v, cap(c.maps.names), err)
		}
	}
}
