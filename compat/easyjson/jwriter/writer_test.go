package jwriter_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/compat/easyjson/jwriter"
)

func Example() {
	var w jwriter.Writer
	w.RawString(`{"name":`)
	w.String("a<b")
	w.RawString(`,"size":`)
	w.Float64(1e6)
	w.RawByte('}')
	data, err := w.BuildBytes()
	fmt.Println(string(data), err)
	// Output: {"name":"a\u003cb","size":1e+06} <nil>
}

func TestStringEscapes(t *testing.T) {
	for s, want := range map[string]string{
		"\b\f\t\n":     `\u0008\u000c\t\n`,
		`\b"`:          `\\b\"`,
		"\xffé\ufffd":  `\ufffdé` + "\ufffd",
		"\u2028<\x00&": `\u2028\u003c\u0000\u0026`,
	} {
		for _, n := range []int{0, 1, 1000} {
			var w jwriter.Writer
			w.String(strings.Repeat(s, n))
			if got := string(w.Buffer.BuildBytes()); got != `"`+strings.Repeat(want, n)+`"` {
				t.Errorf("%d of %q: got %.60s", n, s, got)
			}
		}
	}
}

func TestFloatsAreFormatG(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	floats := []float64{0, math.Copysign(0, -1), 1e-4, math.Nextafter(1e-4, 0), 999999, 999999.99, 1e6, 0x1p-12}
	for range 20000 {
		floats = append(floats, r.NormFloat64()*math.Pow10(r.IntN(18)-8))
	}
	for _, f := range floats {
		var w jwriter.Writer
		w.Float64(f)
		w.Float32Str(float32(f))
		want := strconv.FormatFloat(f, 'g', -1, 64) + `"` + strconv.FormatFloat(float64(float32(f)), 'g', -1, 32) + `"`
		if got := string(w.Buffer.BuildBytes()); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}

func TestFirstErrorWithholdsTheOutput(t *testing.T) {
	var w jwriter.Writer
	w.RawByte('[')
	w.Float64(math.Inf(1))
	w.Raw(nil, errors.New("later"))
	var out bytes.Buffer
	_, dumped := w.DumpTo(&out)
	_, built := w.BuildBytes()
	_, read := w.ReadCloser()
	for _, err := range []error{dumped, built, read} {
		if fmt.Sprint(err) != "json: unsupported value: +Inf" || out.Len() > 0 {
			t.Errorf("got %q, %v", &out, err)
		}
	}
}
