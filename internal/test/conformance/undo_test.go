package conformance

import (
	"fmt"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/test/conformance/differ"
	"github.com/briskjson/briskjson/internal/test/released/format2"
	"github.com/briskjson/briskjson/json"
)

// counted decodes itself by the usual idiom, and has a field that no input names.
type counted struct {
	Name string
	Hits int32
}

func (c *counted) UnmarshalJSON(data []byte) error {
	type plain counted
	return json.Unmarshal(data, (*plain)(c))
}

type counter struct {
	Name string
	Hits int32
}

// Another goroutine counts in a field that the input never names. A write to it loses counts, and under the race detector a read fails too.
func TestUnnamedFieldsAreNotTouched(t *testing.T) {
	type embedded struct{ Deep int32 }
	var v struct {
		Hits int32
		embedded
		Inner  counter
		Method counted
		List   [2]counter
		Name   string
		Tags   []string
	}
	var generated format2.Scalars
	counts := []*int32{&v.Hits, &v.Deep, &v.Inner.Hits, &v.Method.Hits, &v.List[0].Hits, &generated.AnIntegerOfFourBytes}
	var stop atomic.Bool
	var wg sync.WaitGroup
	var want atomic.Int32
	wg.Go(func() {
		for ; !stop.Load(); want.Add(1) {
			for _, count := range counts {
				atomic.AddInt32(count, 1)
			}
		}
	})
	for round := 0; round < 2000 || want.Load() < 2000; round++ {
		for _, member := range []string{`"Name":"a"`, `"Inner":{"Name":"a"}`, `"Method":{"Name":"a"}`, `"List":[{"Name":"a"},{}]`, `"Tags":["a"]`} {
			for _, input := range []string{"{" + member, "{" + member + ",}", "{" + member + "}"} {
				for _, to := range []any{&v, &generated} {
					_ = json.Unmarshal([]byte(input), to)
					_, _ = json.Parse([]byte(input), to, json.RejectDuplicateKeys)
					_ = json.NewDecoder(strings.NewReader(input)).Decode(to)
				}
			}
		}
	}
	stop.Store(true)
	wg.Wait()
	for n, count := range counts {
		if *count != want.Load() {
			t.Errorf("counter %d has lost %d of %d updates", n, want.Load()-*count, want.Load())
		}
	}
}

func TestBadSyntaxKeepsWhatAMethodWroteToAnUnnamedField(t *testing.T) {
	var v struct {
		Hook    *meddling
		Unnamed int
	}
	meddle = func() { v.Unnamed++ }
	for want := 1; want <= 2; want++ {
		before := v.Unnamed
		if err := json.Unmarshal([]byte(`{"Hook":0,}`), &v); err == nil || v.Hook != nil {
			t.Fatalf("got %+v, %v", v, err)
		}
		if mem.Unsafe && v.Unnamed != before+1 {
			t.Errorf("the field went from %d to %d", before, v.Unnamed)
		}
	}
}

// A repeated key meets what the first one wrote, and not the destination's old value.
func TestBadSyntaxUndoesRepeatedKeys(t *testing.T) {
	for _, members := range []string{
		`"Port":0,"Port":1,`, `"Host":"","Host":"h",`, `"Limits":{"Low":1},"Limits":{"Low":2},`, `"Limits":{"High":0},"Limits":{"High":2},`,
		`"Origins":["a"],"Origins":["b"],`, `"Proxy":{"Port":1},"Proxy":{"Port":2},`,
	} {
		for _, times := range []int{1, 2} {
			input := "{" + strings.Repeat(members, times)
			must(t, differ.Unmarshal([]byte(input), defaultSettings), differ.Unmarshal([]byte(input+`"Port":3}`), defaultSettings))
		}
	}
}

func TestBadSyntaxUndoesAWideStruct(t *testing.T) {
	for _, width := range []int{63, 64, 65, 400} {
		typ, members := wideStruct(width)
		for _, filled := range []int{-1, 0, width - 1} {
			err := differ.Unmarshal([]byte("{"+strings.Join(members, ",")), func() (any, []any) {
				v := reflect.New(typ)
				if filled >= 0 {
					v.Elem().Field(filled).SetInt(7)
				}
				return v.Interface(), nil
			})
			if err != nil {
				t.Error(fmt.Errorf("%d fields: %w", width, err))
			}
		}
	}
}

// Scalars are saved up to a limit, past which the input is checked.
func TestBadSyntaxRestoresScalars(t *testing.T) {
	kinds := []reflect.Type{
		reflect.TypeFor[int8](), reflect.TypeFor[uint16](), reflect.TypeFor[int32](), reflect.TypeFor[float32](), reflect.TypeFor[int64](), reflect.TypeFor[float64](),
	}
	for _, width := range []int{6, 32, 33, 40} {
		var fields []reflect.StructField
		_, members := wideStruct(width)
		for n := range width {
			fields = append(fields, field(fmt.Sprint("F", n), kinds[n%len(kinds)], ""))
		}
		must(t, differ.Unmarshal([]byte("{"+strings.Join(members, ",")), func() (any, []any) {
			v := reflect.New(structOf(fields...))
			for n := range width {
				v.Elem().Field(n).Set(reflect.ValueOf(-n - 2).Convert(fields[n].Type))
			}
			return v.Interface(), nil
		}))
	}
}

func TestBadSyntaxUndoesGeneratedCode(t *testing.T) {
	const members = `"Name":"b","Count":2,"Small":2,"Large":2,"Weight":2,"Ready":false,"Inner":{"N":2},"Next":{"Name":"c","Count":3},`
	for _, before := range []format2.Version2{
		{}, {Name: "a", Count: -1, Small: -1, Large: -1, Weight: -1, Ready: true, Inner: format2.Versioned{N: 1}}, {Count: 1, Next: &format2.Version2{Name: "a"}},
	} {
		for end := range 2*len(members) + 1 {
			must(t, differ.Unmarshal([]byte("{"+(members + members)[:end]), func() (any, []any) {
				v := before
				if v.Next != nil {
					v.Next = new(*v.Next)
				}
				return &v, []any{v.Next}
			}))
		}
	}
}
