package wire_test

import (
	std "encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/wire"
)

type writes func(*wire.Writer)

func (f writes) MarshalWire(w *wire.Writer) { f(w) }

type reads func(*wire.Reader)

func (f *reads) UnmarshalWire(r *wire.Reader) { (*f)(r) }

func read(input string, f reads) error { return json.Unmarshal([]byte(input), &f) }

// TestWriterSequences tries every short sequence of calls. Exactly those that spell one value may succeed.
func TestWriterSequences(t *testing.T) {
	calls := []struct {
		text string
		call writes
	}{
		{"[", (*wire.Writer).BeginArray}, {"]", (*wire.Writer).EndArray},
		{"{", (*wire.Writer).BeginObject}, {"}", (*wire.Writer).EndObject},
		{`"k":`, func(w *wire.Writer) { w.Key("k") }},
		{"[1,2]", func(w *wire.Writer) { w.Value(Point{1, 2}) }},
	}
	var try func(sequence []writes, text string)
	try = func(sequence []writes, text string) {
		got, err := json.Marshal([]writes{func(w *wire.Writer) {
			for _, call := range sequence {
				call(w)
			}
		}})
		if valid := std.Valid([]byte(text)); valid != (err == nil) || valid && string(got) != "["+text+"]" {
			t.Fatalf("%s gave %s, %v", text, got, err)
		}
		for _, c := range calls {
			if len(sequence) == 6 {
				return
			}
			if (strings.HasSuffix(text, "]") || strings.HasSuffix(text, "}")) && c.text != "]" && c.text != "}" {
				c.text = "," + c.text
			}
			try(append(sequence, c.call), text+c.text)
		}
	}
	try(nil, "")
}

func TestWriterScalars(t *testing.T) {
	values := []any{nil, true, int64(math.MinInt64), uint64(math.MaxUint64), 1e-7, strings.Repeat("<\xff\n", 5000)}
	want, _ := std.Marshal(values)
	got, err := json.Marshal(writes(func(w *wire.Writer) {
		w.BeginArray()
		w.Null()
		w.Bool(true)
		w.Int(math.MinInt64)
		w.Uint(math.MaxUint64)
		w.Float(1e-7)
		w.Text(strings.Repeat("<\xff\n", 5000))
		w.EndArray()
	}))
	if string(got) != string(want) {
		t.Errorf("got %.100s, %v", got, err)
	}
}

func TestFailures(t *testing.T) {
	var writeAgain writes
	writeAgain = func(w *wire.Writer) { w.Value(writeAgain) }
	for want, f := range map[string]writes{
		"closed pipe": func(w *wire.Writer) { w.Fail(io.ErrClosedPipe) },
		"nil error":   func(w *wire.Writer) { w.Fail(nil) },
		"NaN":         func(w *wire.Writer) { w.Float(math.NaN()) },
		"recurses":    writeAgain,
		"depth": func(w *wire.Writer) {
			for {
				w.BeginArray()
			}
		},
	} {
		if _, err := json.Marshal(f); err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, io.ErrClosedPipe) != (want == "closed pipe") {
			t.Errorf("writing: got %v, want %s", err, want)
		}
	}
	var readAgain reads
	readAgain = func(r *wire.Reader) { r.Value(&readAgain) }
	for want, f := range map[string]reads{
		"closed pipe":      func(r *wire.Reader) { r.Fail(io.ErrClosedPipe); r.Int() },
		"nil error":        func(r *wire.Reader) { r.Fail(nil) },
		"twice":            func(r *wire.Reader) { r.Int(); r.Int() },
		"non-pointer":      func(r *wire.Reader) { r.Value(1) },
		"cannot unmarshal": func(r *wire.Reader) { r.Text() },
		"recurses":         readAgain,
	} {
		if err := read("1", f); err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, io.ErrClosedPipe) != (want == "closed pipe") {
			t.Errorf("reading: got %v, want %s", err, want)
		}
	}
}

func readTree(r *wire.Reader) any {
	switch r.Kind() {
	case wire.Bool:
		return r.Bool()
	case wire.Number:
		return r.Float()
	case wire.String:
		return r.Text()
	case wire.Array:
		all := []any{}
		for range r.Array() {
			all = append(all, readTree(r))
		}
		return all
	case wire.Object:
		all := map[string]any{}
		for key := range r.Object() {
			all[key] = readTree(r)
		}
		return all
	}
	return nil
}

// readAtRandom pays no heed to what the input holds.
func readAtRandom(r *wire.Reader, random *rand.Rand) {
	for range random.IntN(3) {
		switch random.IntN(7) {
		case 0:
			r.Uint()
		case 1:
			r.Text()
		case 2:
			r.Value(new([]int))
		case 3, 4:
			for range r.Array() {
				if readAtRandom(r, random); random.IntN(4) == 0 {
					break
				}
			}
		default:
			for range r.Object() {
				readAtRandom(r, random)
			}
		}
	}
}

func TestReaderOnDamagedDocuments(t *testing.T) {
	const document = ` {"a": [1, -2.5, true, null, [], {}], "\u0062": {"c": "d\n", "": [[false]]}} `
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		input := []byte(document)
		for range random.IntN(3) {
			input[random.IntN(len(input))] = document[random.IntN(len(document))]
		}
		var got, want any
		wantErr := std.Unmarshal(input, &want)
		err := read(string(input), func(r *wire.Reader) { got = readTree(r) })
		if !reflect.DeepEqual(err, wantErr) || err == nil && !reflect.DeepEqual(got, want) {
			t.Fatalf("%s: got %v, %v, want %v, %v", input, got, err, want, wantErr)
		}
		err = read(string(input), func(r *wire.Reader) { readAtRandom(r, random) })
		if _, syntax := errors.AsType[*json.SyntaxError](err); syntax != (wantErr != nil) {
			t.Fatalf("%s: random reads gave %v, want %v", input, err, wantErr)
		}
	}
}

func TestNullReadsAsZero(t *testing.T) {
	var got []int64
	err := read("[7,null]", func(r *wire.Reader) {
		for range r.Array() {
			got = append(got, r.Int())
		}
	})
	if err != nil || !reflect.DeepEqual(got, []int64{7, 0}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestScalarsDoNotAllocate(t *testing.T) {
	const rounds = 200
	input := "[" + strings.Repeat(`true,-1,2,3.5,"",`, rounds) + "true]"
	reading := testing.AllocsPerRun(20, func() {
		err := read(input, func(r *wire.Reader) {
			for i := range r.Array() {
				switch i % 5 {
				case 0:
					r.Bool()
				case 1:
					r.Int()
				case 2:
					r.Uint()
				case 3:
					r.Float()
				default:
					r.Text()
				}
			}
		})
		if err != nil {
			t.Fatal(err)
		}
	})
	writing := testing.AllocsPerRun(20, func() {
		_, _ = json.Marshal(writes(func(w *wire.Writer) {
			w.BeginArray()
			for n := range rounds {
				w.Bool(true)
				w.Int(int64(n))
				w.Uint(uint64(n))
				w.Float(float64(n))
				w.Text("a")
			}
			w.EndArray()
		}))
	})
	if reading > rounds/10 || writing > rounds/10 {
		t.Errorf("%v allocations to read and %v to write %d values of each kind", reading, writing, rounds)
	}
}

type brokenPipe struct{}

func (brokenPipe) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

// A method may hold a lock without defer, so nothing but Fail may leave it early.
func TestMethodsRunToTheirEnd(t *testing.T) {
	long := strings.Repeat("x", 100_000)
	for want, fail := range map[string]writes{
		"NaN":               func(w *wire.Writer) { w.Float(math.NaN()) },
		"unsupported type":  func(w *wire.Writer) { w.Value(map[string]any{"a": []any{func() {}}}) },
		"does not fit here": func(w *wire.Writer) { w.Key("k") },
		"'}' does not fit":  func(w *wire.Writer) { w.EndObject(); w.EndArray(); w.EndArray() },
		"needs a key":       func(w *wire.Writer) { w.BeginObject(); w.Int(1) },
		"more than one":     func(w *wire.Writer) { w.EndArray(); w.Null() },
		"closed pipe":       func(w *wire.Writer) { w.Text(long) },
		"unexpected EOF":    func(w *wire.Writer) { w.Value(writes(func(w *wire.Writer) { w.Fail(io.ErrUnexpectedEOF) })) },
		"whole value":       func(w *wire.Writer) { w.Value(writes(func(*wire.Writer) {})) },
	} {
		ended := 0
		inner := writes(func(w *wire.Writer) {
			w.BeginArray()
			fail(w)
			w.Text(long)
			w.Value([]string{long})
			w.Float(math.Inf(1))
			w.EndArray()
			ended++
		})
		err := json.Write(brokenPipe{}, writes(func(w *wire.Writer) { w.Value(inner); ended++ }), 0)
		if err == nil || !strings.Contains(err.Error(), want) || ended != 2 {
			t.Errorf("%d of 2 methods ended; got %v, want %s", ended, err, want)
		}
	}
}

func TestFailDoesNotReturn(t *testing.T) {
	_, err := json.Marshal(writes(func(w *wire.Writer) {
		w.Float(math.NaN())
		w.Fail(io.EOF)
		t.Error("Fail returned")
	}))
	if _, first := errors.AsType[*json.UnsupportedValueError](err); !first {
		t.Errorf("got %v, want the first error", err)
	}
}

func TestOwnPanicAfterAFailurePasses(t *testing.T) {
	defer func() {
		if p := recover(); p != "mine" {
			t.Errorf("recovered %v", p)
		}
	}()
	_, _ = json.Marshal(writes(func(w *wire.Writer) {
		w.Value(math.NaN())
		panic("mine")
	}))
}

func TestRecoveringFromAValueThatWasSent(t *testing.T) {
	err := json.Write(io.Discard, writes(func(w *wire.Writer) {
		defer func() {
			_ = recover()
			w.Null()
		}()
		w.Value([]any{strings.Repeat("x", 100_000), writes(func(*wire.Writer) { panic("late") })})
	}), 0)
	if err == nil || !strings.Contains(err.Error(), "partly sent") {
		t.Errorf("got %v", err)
	}
}

func TestRecoveringWhileEarlierOutputIsSent(t *testing.T) {
	var out strings.Builder
	err := json.Write(&out, writes(func(w *wire.Writer) {
		w.BeginArray()
		for range 20_000 {
			func() {
				defer func() {
					_ = recover()
					w.Null()
				}()
				w.Value(writes(func(*wire.Writer) { panic("at once") }))
			}()
		}
		w.EndArray()
	}), 0)
	if err != nil || out.String() != "[null"+strings.Repeat(",null", 19_999)+"]" {
		t.Errorf("got %d bytes, %v", out.Len(), err)
	}
}

type calls func()

func (c calls) UnmarshalJSON([]byte) error {
	c()
	return nil
}

// The input is long enough to be given up while the inner method has it.
func TestReaderWorksFromAMethodBelowIt(t *testing.T) {
	var kind wire.Kind
	err := read(`{`+strings.Repeat(" ", 50_000)+`"a":"`+strings.Repeat("x", 200_000)+`"}`, func(r *wire.Reader) {
		for range r.Object() {
			r.Value(new(calls(func() { kind = r.Kind() })))
		}
	})
	if err != nil || kind != wire.String {
		t.Errorf("got %v, %v", kind, err)
	}
}

func TestRawValuesNumbersBytesAndTimes(t *testing.T) {
	when := time.Date(2024, 2, 29, 1, 2, 3, 0, time.UTC)
	out, err := json.Marshal(writes(func(w *wire.Writer) {
		w.BeginArray()
		w.Raw([]byte(` { "<": [ 1 ] } `))
		w.Number("1.50")
		w.Bytes([]byte("hi"))
		w.Time(when)
		w.Null()
		w.EndArray()
	}))
	if want := `[{"\u003c":[1]},1.50,"aGk=","2024-02-29T01:02:03Z",null]`; string(out) != want || err != nil {
		t.Fatalf("got %s, %v", out, err)
	}
	var got []any
	err = read(string(out), func(r *wire.Reader) {
		calls := []func() any{
			func() any { return r.Raw() }, func() any { return r.Number() }, func() any { return r.Bytes() },
			func() any { return r.Time() }, func() any { r.Skip(); return r.Kind() },
		}
		for n := range r.Array() {
			got = append(got, calls[n]())
		}
	})
	if want := []any{std.RawMessage(`{"\u003c":[1]}`), std.Number("1.50"), []byte("hi"), when, wire.Invalid}; !reflect.DeepEqual(got, want) || err != nil {
		t.Errorf("got %v, %v", got, err)
	}

	for name, bad := range map[string]writes{
		"no raw value": func(w *wire.Writer) { w.Raw(nil) }, "two": func(w *wire.Writer) { w.Raw([]byte("1,2")) },
		"no number": func(w *wire.Writer) { w.Number("1,2") }, "no such year": func(w *wire.Writer) { w.Time(when.AddDate(9000, 0, 0)) },
	} {
		if out, err := json.Marshal(bad); err == nil {
			t.Errorf("%s: got %s", name, out)
		}
	}
}

func TestPeekLeavesTheObject(t *testing.T) {
	for input, want := range map[string]string{
		`{"a":{"k":0}, "k":1, "\u006b" : 2}`: "true 2 a k k", `{"K":1}`: "false 0 K", `{}`: "false 0", `null`: "false 0", `{"k":1,"b":[}`: "",
	} {
		var got string
		err := read(input, func(r *wire.Reader) {
			var n int
			got = fmt.Sprint(r.Peek("k", &n))
			got += fmt.Sprint(" ", n)
			for key := range r.Object() {
				got += " " + key
			}
		})
		if (err != nil) != (want == "") || err == nil && got != want {
			t.Errorf("%s: got %q, %v", input, got, err)
		}
	}
}
