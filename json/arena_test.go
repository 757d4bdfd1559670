package json_test

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/json"
	"github.com/briskjson/briskjson/opt"
)

// A shipment has a field for each way in which decoding takes memory.
type shipment struct {
	Name, Long string
	Count      *int
	Note       *string
	Tags       []string
	Flags      []bool
	Parts      []shipment
	Next       *shipment
	Labels     map[string]string
	ByNumber   map[int32]struct{ Name string }
	Levels     map[level]level
	History    []level
	Data       []byte
	Raw        json.RawMessage
	Number     json.Number
	Any        any
	Empty      []byte
	When       time.Time
	Maybe      opt.Value[string]
	*Origin
}

type Origin struct{ Port string }

type level int

func (l *level) UnmarshalText(text []byte) error {
	*l = level(len(text))
	return nil
}

func shipmentText(n int) []byte {
	long := strings.Repeat("x", 300+n)
	return fmt.Appendf(nil, `{"Name":"n\u00e9%d","Long":"%s","Count":%[1]d,"Note":"a","Tags":["a","b","c","d","e"],"Flags":[true],"Parts":[{"Parts":[{}]},{"Name":"p"}],`+
		`"Next":{"Labels":{}},"Labels":{"a":"%[1]d"},"ByNumber":{"1":{"Name":"one"}},"Levels":{"a":"bb"},"History":["a","b","c","d","e"],"Data":"QUJD","Raw":["%[2]s"],`+
		`"Number":1,"Any":[%[1]d,"s","%[2]s",{"k":[null,true,1e30]}],"Port":"p","Empty":"","When":"2027-01-02T03:04:05+05:45","Maybe":"m"}`, n, long)
}

func TestArenaKeepsAllValuesUntilReset(t *testing.T) {
	var arena json.Arena
	for range 3 {
		arena.Reset()
		got, want := make([]shipment, 50), make([]shipment, 50)
		for n := range got {
			_, gotErr := arena.Parse(shipmentText(n), &got[n], json.UseNumber)
			_, wantErr := json.Parse(shipmentText(n), &want[n], json.UseNumber)
			if err := errors.Join(gotErr, wantErr); err != nil {
				t.Fatal(err)
			}
			// Appending must not reach the memory of a neighbour.
			_, _ = append(got[n].Tags, "x"), append(got[n].Data, "overrun"...)
		}
		runtime.GC()
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, want %+v", got[0], want[0])
		}
	}
}

func TestReuseRecord(t *testing.T) {
	const count = 400
	var lines []string
	for n := range count {
		// Short records show any field that stays from a full one.
		lines = append(lines, []string{string(shipmentText(n)), `{"Next":{},"Labels":{"b":"c"},"Parts":[{}]}`, `{"Name":1,"Tags":["t"]}`}[n%3])
	}
	for _, workers := range []json.Parallel{1, 3} {
		for _, flags := range []json.ParseFlags{json.UseNumber, json.UseNumber | json.ZeroCopy} {
			var token string
			array := `{"token":"first","items":[` + strings.Join(lines, ",") + `]}`
			for _, records := range []iter.Seq2[shipment, error]{
				json.Lines[shipment](strings.NewReader(strings.Join(lines, "\n")), json.ReuseRecord, workers, flags),
				json.Elements[shipment](strings.NewReader(array), json.ReuseRecord, workers, flags, json.At("/items"), json.Capture("/token", &token)),
			} {
				var last, want shipment
				n := 0
				for got, err := range records {
					want = shipment{}
					_, wantErr := json.Parse([]byte(lines[n]), &want, json.UseNumber)
					if !reflect.DeepEqual(got, want) || (err == nil) != (wantErr == nil) {
						t.Fatalf("record %d is %+v, %v; want %+v, %v", n, got, err, want, wantErr)
					}
					last, n = got, n+1
				}
				if n != count || !reflect.DeepEqual(last, want) {
					t.Errorf("after %d records the last is %+v", n, last)
				}
			}
			if token != "first" {
				t.Errorf("the capture has become %q", token)
			}
		}
	}
}

func TestEmptyBytesInANewArena(t *testing.T) {
	var v []byte
	if err := new(json.Arena).Unmarshal([]byte(`""`), &v); v == nil || err != nil {
		t.Errorf("got %#v, %v", v, err)
	}
}

// picky refuses a text with an exclamation mark, by an error that holds both its receiver and its argument.
type picky struct{ text []byte }

func (p *picky) UnmarshalText(text []byte) error {
	if p.text = text; text[0] == '!' {
		return p
	}
	return nil
}

func (p *picky) Error() string { return "bad " + string(p.text) }

func TestErrorsOutliveTheirRecords(t *testing.T) {
	lines := `"!one"` + strings.Repeat("\n"+`"good"`, 50_000)
	for _, workers := range []json.Parallel{1, 2} {
		var first error
		for _, err := range json.Lines[picky](strings.NewReader(lines), json.ReuseRecord, workers) {
			first = cmp.Or(first, err)
		}
		if !strings.HasSuffix(fmt.Sprint(first), "bad !one") {
			t.Errorf("%d workers: the error has become %q", workers, first)
		}
	}
}

func TestAStaleDestinationIsAnError(t *testing.T) {
	if !mem.Aliases {
		t.Skip("this build has no arena")
	}
	for _, text := range []string{`{"Name":"a"}`, `{"Tags":[""]}`, `{"Count":1}`, `{"Labels":{}}`, `{"Any":{}}`, `{"Any":"a"}`, `{"Port":""}`, `{"Maybe":"a"}`} {
		var arena json.Arena
		var v shipment
		for round, wantsError := range []bool{false, true, false, false} {
			if round >= 2 {
				v = shipment{Long: "a default"}
			}
			arena.Reset()
			if err := arena.Unmarshal([]byte(text), &v); (err != nil) != wantsError {
				t.Errorf("%s in round %d: %v", text, round, err)
			}
		}
		if err := arena.Unmarshal([]byte(text), &v); err != nil || v.Long != "a default" {
			t.Errorf("%s twice between resets: %+v, %v", text, v, err)
		}
	}
	for _, v := range []any{&map[string]string{}, new(new(shipment))} {
		var arena json.Arena
		for _, wantsError := range []bool{false, true} {
			arena.Reset()
			if err := arena.Unmarshal([]byte(`{"Name":"a"}`), v); (err != nil) != wantsError {
				t.Errorf("%T: %v", v, err)
			}
		}
	}
}

func TestAnEmptyStringIsNotStale(t *testing.T) {
	var arena json.Arena
	var v struct {
		A, B, C string
		N       int
	}
	for range 3 {
		arena.Reset()
		v.A, v.C, v.N = "", "", 1
		if err := arena.Unmarshal([]byte(`{"A":"xyz","B":"","C":"`+strings.Repeat("c", 100)+`"}`), &v); err != nil {
			t.Fatal(err)
		}
	}
}
