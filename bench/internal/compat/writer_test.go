package compat

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	theirs "github.com/mailru/easyjson/jwriter"
	theirlib "github.com/pquerna/ffjson/fflib/v1"

	ours "github.com/briskjson/briskjson/compat/easyjson/jwriter"
	ourlib "github.com/briskjson/briskjson/compat/ffjson/fflib/v1"
)

func randomText(r *rand.Rand) string {
	var s strings.Builder
	for range r.IntN(1 << r.IntN(10)) {
		if r.IntN(4) == 0 {
			s.WriteByte(byte(r.Uint32()))
		} else {
			s.WriteString(pick(r, []string{"plain text", "é", "😀", "\u2028", "\u2029", "\ufffd", `\b`, "<&>"}))
		}
	}
	return s.String()
}

func randomFloat(r *rand.Rand) float64 {
	return math.Round(r.NormFloat64()*math.Pow10(r.IntN(18))) * math.Pow10(r.IntN(30)-22)
}

func randomArgument(r *rand.Rand, t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	switch rare := r.IntN(40) == 0; {
	case v.CanInt():
		v.SetInt(int64(r.Uint64()) >> r.IntN(64))
	case v.CanUint():
		v.SetUint(r.Uint64() >> r.IntN(64))
	case v.CanFloat() && rare:
		v.SetFloat(pick(r, []float64{math.NaN(), math.Inf(-1)}))
	case v.CanFloat():
		v.SetFloat(randomFloat(r))
	case t.Kind() == reflect.Bool:
		v.SetBool(r.IntN(2) == 0)
	case t.Kind() == reflect.String:
		v.SetString(randomText(r))
	case t.Kind() == reflect.Slice && !rare:
		v.SetBytes([]byte(randomText(r)))
	case t.Kind() == reflect.Interface && rare:
		v.Set(reflect.ValueOf(errors.New("refused")))
	}
	return v
}

func TestWriterMatches(t *testing.T) {
	var writing []reflect.Method
	for m := range reflect.TypeFor[*theirs.Writer]().Methods() {
		if m.Type.NumOut() == 0 {
			writing = append(writing, m)
		}
	}
	r := rand.New(rand.NewPCG(1, 2))
	for round := range 10000 {
		got, want := &ours.Writer{NoEscapeHTML: round%2 == 0}, &theirs.Writer{NoEscapeHTML: round%2 == 0}
		for range 8 {
			m := pick(r, writing)
			var args []reflect.Value
			for i := 1; i < m.Type.NumIn(); i++ {
				args = append(args, randomArgument(r, m.Type.In(i)))
			}
			reflect.ValueOf(got).MethodByName(m.Name).Call(args)
			reflect.ValueOf(want).Method(m.Index).Call(args)
		}
		if g, w := got.Buffer.BuildBytes(), want.Buffer.BuildBytes(); !bytes.Equal(g, w) || fmt.Sprint(got.Error) != fmt.Sprint(want.Error) {
			t.Fatalf("got %q, %v\nwant %q, %v", g, got.Error, w, want.Error)
		}
	}
}

func TestFFLibMatches(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var got ourlib.Buffer
		var want theirlib.Buffer
		s, n, f := randomText(r), int64(r.Uint64())>>r.IntN(64), float64(r.IntN(1e9))/math.Pow10(r.IntN(16))
		ourlib.WriteJsonString(&got, s)
		theirlib.WriteJsonString(&want, s)
		ourlib.FormatBits2(&got, uint64(n), 10, n < 0)
		theirlib.FormatBits2(&want, uint64(n), 10, n < 0)
		ourlib.AppendFloat(&got, f, 'g', -1, 64)
		theirlib.AppendFloat(&want, f, 'g', -1, 64)
		if err := errors.Join(got.Encode(s), want.Encode(s), got.Rewind(1), want.Rewind(1)); err != nil || got.String() != want.String() {
			t.Fatalf("%v: got %q, want %q", err, &got, &want)
		}
	}
}
