package json_test

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"github.com/briskjson/briskjson/json"
)

var errBroken = errors.New("broken")

func failAfter(s string) io.Reader {
	return io.MultiReader(strings.NewReader(s), iotest.ErrReader(errBroken))
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(b []byte) (int, error) { return f(b) }

// trickle gives s in reads of at most size bytes.
func trickle(s string, size int) io.Reader {
	r := strings.NewReader(s)
	return readerFunc(func(b []byte) (int, error) { return r.Read(b[:min(len(b), size)]) })
}

type idleReader struct{}

func (idleReader) Read([]byte) (int, error) { return 0, nil }

func isSyntax(err error) bool {
	_, ok := errors.AsType[*json.SyntaxError](err)
	return ok
}

func collect[T any](seq iter.Seq2[T, error]) (values []T, errs []error) {
	for v, err := range seq {
		if err != nil {
			errs = append(errs, err)
		} else {
			values = append(values, v)
		}
	}
	return values, errs
}

type iterator func(io.Reader, ...json.StreamOption) iter.Seq2[int, error]

// transcript lists the values, and each error as its number and the sort of its cause.
func transcript(seq iter.Seq2[int, error]) string {
	var events []string
	for v, err := range seq {
		e, failed := errors.AsType[*json.RecordError](err)
		if !failed {
			events = append(events, fmt.Sprint(v))
			continue
		}
		cause := e.Err.Error()
		if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			cause = "type"
		} else if isSyntax(err) {
			cause = "syntax"
		} else if errors.Is(err, json.ErrTooLarge) {
			cause = "large"
		}
		events = append(events, fmt.Sprintf("%d:%s", e.Number, cause))
	}
	return strings.Join(events, " ")
}

func checkTranscripts(t *testing.T, iterate iterator, cases map[string]string) {
	t.Helper()
	for input, want := range cases {
		for _, workers := range []json.Parallel{1, 3} {
			for _, r := range []io.Reader{trickle(input, 1), trickle(input, 3), strings.NewReader(input), iotest.DataErrReader(strings.NewReader(input))} {
				if got := transcript(iterate(r, workers, json.MaxRecordSize(8))); got != want {
					t.Errorf("%.40q with %d workers: got %q, want %q", input, workers, got, want)
				}
			}
		}
	}
}

const (
	utf16 = "1:json: the input is UTF-16; convert it to UTF-8"
	utf32 = "1:json: the input is UTF-32; convert it to UTF-8"
)

func TestLines(t *testing.T) {
	checkTranscripts(t, json.Lines[int], map[string]string{
		"": "", "\ufeff": "", "\n \n": "", "1": "1", "1\n2\n": "1 2",
		"\ufeff1\r\n\r\n \t\r\n 2 \r\n\ufeff3":                                    "1 2 3",
		"1\n\n{\n\"a\"\n4 4\n5":                                                   "1 3:syntax 4:type 5:syntax 5",
		"\ufeff12345678\r\n123456789\n3":                                          "12345678 2:large 3",
		"1\n" + strings.Repeat("2", 20000) + "\nx\n4\n" + strings.Repeat("5", 99): "1 2:large 3:syntax 4 5:large",
		"\xff\xfe1\x00\n\x00":                                                     utf16, "\xfe\xff\x001": utf16, "1\x00\n\x00": utf16, "\x001\x00\n": utf16,
		"\xff\xfe\x00\x001\x00\x00\x00": utf32, "\x00\x00\xfe\xff": utf32,
	})
}

func TestElements(t *testing.T) {
	const cut = ":unexpected EOF"
	checkTranscripts(t, json.Elements[int], map[string]string{
		"[]": "", " null\n": "", "[1]": "1", "\ufeff\r\n[ 1 ,\r\n\r\n2 ]\r\n": "1 2", `[1,"a",[[]],4]`: "1 2:type 3:type 4",
		"": "1" + cut, "[": "1" + cut, "nul": "1" + cut, "[1,": "1 2" + cut, "[1,23": "1 2" + cut, "[1 ": "1 2" + cut,
		"[1,]": "1 2:syntax", "[,": "1:syntax", "[1 2]": "1 2:syntax", "[1}": "1 2:syntax", "[1][2]": "1 2:syntax",
		"[1,{]},3]": "1 2:syntax", "x": "1:syntax", "nope": "1:syntax", `{"a":1}`: "1:type", "12": "1:type",
		"[12345678" + strings.Repeat(" ", 99) + ",123456789,3]": "12345678 2:large",
		"\xff\xfe[\x00]\x00": utf16,
	})
}

func TestReaderErrorsEndTheSequence(t *testing.T) {
	for _, workers := range []json.Parallel{1, 3} {
		for want, seq := range map[string]iter.Seq2[int, error]{
			"1 2:broken":                    json.Lines[int](failAfter("1\n23"), workers),
			"4 2:broken":                    json.Elements[int](failAfter("[4,56"), workers),
			"1:" + io.ErrNoProgress.Error(): json.Lines[int](idleReader{}, workers),
		} {
			if got := transcript(seq); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
			if _, errs := collect(seq); len(errs) != 1 {
				t.Errorf("a second use gave %v", errs)
			}
		}
	}
}

func TestStreamsAgreeWithEncodingJSON(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	texts := make([]string, 6000)
	for i := range texts {
		size := r.IntN(40)
		if i%2000 == 999 {
			size = 400 << 10
		}
		text, _ := stdjson.Marshal([]any{i, nil, strings.Repeat("é\n\"],", size), map[string]any{"a": []any{r.NormFloat64(), true}}}[r.IntN(2)*2 : 4])
		texts[i] = []string{string(text), string(text), fmt.Sprint(i)}[i%7%3]
	}
	lines, array := strings.Join(texts, "\n"), "["+strings.Join(texts, ",")+"]"
	var want []any
	if err := stdjson.Unmarshal([]byte(array), &want); err != nil {
		t.Fatal(err)
	}
	for _, workers := range []json.Parallel{0, 1, 5} {
		for _, size := range []int{61, 1 << 30} {
			for _, seq := range []iter.Seq2[any, error]{json.Lines[any](trickle(lines, size), workers), json.Elements[any](trickle(array, size), workers)} {
				if got, errs := collect(seq); !reflect.DeepEqual(got, want) || errs != nil {
					t.Errorf("%d workers, reads of %d: %d values differ, %v", workers, size, len(got), errs)
				}
			}
		}
	}
}

func TestElementsWordsSyntaxErrorsAsUnmarshalDoes(t *testing.T) {
	const valid = `[ {"a":[1.5,true],"b":"x\n"}, "s" ,[], -20 ,null] `
	for i := 1; i < len(valid); i++ {
		for _, c := range `x,]}"` {
			input := valid[:i] + string(c) + valid[i+1:]
			wantErr := stdjson.Unmarshal([]byte(input), new(any))
			_, errs := collect(json.Elements[any](strings.NewReader(input)))
			if (wantErr == nil) != (errs == nil) {
				t.Fatalf("%s: got %v, want %v", input, errs, wantErr)
			}
			got, ok := errors.AsType[*json.SyntaxError](errors.Join(errs...))
			if !ok {
				continue
			}
			record, _ := errors.AsType[*json.RecordError](errs[0])
			if want, _ := errors.AsType[*json.SyntaxError](wantErr); got.Error() != want.Error() || record.Offset+got.Offset != want.Offset {
				t.Errorf("%s: got %v at %d, want %v at %d", input, got, record.Offset+got.Offset, want, want.Offset)
			}
		}
	}
}

// A bubble fails if it deadlocks, or if a goroutine outlives it.
func TestOpenPipe(t *testing.T) {
	for _, c := range []struct {
		iterate iterator
		sends   []string
		want    string
	}{
		{json.Lines[int], []string{"1\n", "2\n3", "\n", strings.Repeat("4", 99), "4\n5\n"}, "1 2 3 4:large 5"},
		{json.Elements[int], []string{"[1,", "2,3", " ", `,"a"`, `,"` + strings.Repeat("5", 99)}, "1 2 3 4:type 5:large"},
	} {
		for _, workers := range []json.Parallel{1, 4} {
			synctest.Test(t, func(t *testing.T) {
				// Each record must be yielded before the next is sent, and the last breaks the loop.
				pipe := make(chan string, 1)
				pipe <- c.sends[0]
				r := readerFunc(func(b []byte) (int, error) { return copy(b, <-pipe), nil })
				got := transcript(func(yield func(int, error) bool) {
					rest := c.sends[1:]
					for v, err := range c.iterate(r, workers, json.MaxRecordSize(8)) {
						if !yield(v, err) || len(rest) == 0 {
							break
						}
						pipe <- rest[0]
						rest = rest[1:]
					}
				})
				if got != c.want {
					t.Errorf("got %q, want %q", got, c.want)
				}
			})
		}
	}
}

// touchy panics at "panic", ends its goroutine at "exit", and remembers its address.
type touchy struct {
	self *touchy
	text string
}

func (v *touchy) UnmarshalText(text []byte) error {
	switch v.self, v.text = v, string(text); v.text {
	case "panic":
		panic(errBroken)
	case "exit":
		runtime.Goexit()
	}
	return nil
}

func TestMethodsThatDoNotReturn(t *testing.T) {
	for word, want := range map[string]any{"panic": errBroken, "exit": nil} {
		for _, before := range []int{0, 300, 700, 5000} {
			synctest.Test(t, func(t *testing.T) {
				input := strings.Repeat("\"\"\n", before) + strings.Repeat(`"`+word+"\"\n", 5000)
				count, returned, ended := 0, false, make(chan any)
				go func() {
					defer func() { ended <- recover() }()
					for _, err := range json.Lines[touchy](strings.NewReader(input), json.Parallel(4)) {
						if err == nil {
							count++
						}
					}
					returned = true
				}()
				// The loop's goroutine decodes too, so an exit may end it before earlier values.
				if got := <-ended; got != want || count > before || count < before && want != nil || returned {
					t.Errorf("%s after %d values: recovered %v after %d", word, before, got, count)
				}
			})
		}
	}
}

func TestMethodsMayKeepTheirReceiver(t *testing.T) {
	for _, workers := range []json.Parallel{1, 2} {
		values, _ := collect(json.Lines[touchy](trickle("\"a\"\n\"b\"\n", 1), workers))
		if len(values) != 2 || slices.ContainsFunc(values, func(v touchy) bool { return v.self.text != v.text }) {
			t.Errorf("%d workers: a receiver was reused in %v", workers, values)
		}
	}
}

func TestDefaultSizeLimit(t *testing.T) {
	read := 0
	endless := readerFunc(func(b []byte) (int, error) {
		for i := range b {
			b[i] = '1'
		}
		read += len(b)
		return len(b), nil
	})
	for _, err := range json.Lines[int](endless) {
		if !errors.Is(err, json.ErrTooLarge) || read < 64<<20 || read > 65<<20 {
			t.Errorf("%v after %d bytes", err, read)
		}
		break
	}
}

func TestReadTakesFilesAsSaved(t *testing.T) {
	for input, want := range map[string]string{
		"\ufeff{\"A\": 80}\r\n": "80 <nil>",
		"\xff\xfe{\x00}\x00":    "0 json: the input is UTF-16; convert it to UTF-8",
		"\x00{\x00}":            "0 json: the input is UTF-16; convert it to UTF-8",
		"\ufeff":                "0 unexpected end of JSON input",
	} {
		var v struct{ A int }
		err := json.Read(iotest.OneByteReader(strings.NewReader(input)), &v, 0, 0)
		if got := fmt.Sprint(v.A, " ", err); got != want {
			t.Errorf("%q: got %s, want %s", input, got, want)
		}
	}
}
