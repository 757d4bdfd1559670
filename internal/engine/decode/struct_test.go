package decode

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// findField must agree with the rule: the exact name, or else the first that differs only in case.
func TestFindField(t *testing.T) {
	names := []string{"a", "id", "ID", "kelvin", "sixteen_bytes_ok", "seventeen_bytes_x", "a_long_name_with_a_middle_part", "a_long_name_WITH_a_middle_part"}
	keys := &Keys{Names: names}
	keys.prepare([]int{0, 1, 2, 3, 4, 5, 6, 7})
	candidates := []string{"", "b", "Id", "\u212aelvin", "a_long_name_sans_a_middle_part", "a\x7f"}
	for _, name := range names {
		candidates = append(candidates, name, strings.ToUpper(name), name+"x")
	}
	for _, flags := range []Flags{0, CaseSensitive} {
		for _, key := range candidates {
			want := slices.Index(names, key)
			if want < 0 && flags == 0 {
				want = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, key) })
			}
			for _, colon := range []string{":", " :"} {
				// An unknown key is skipped, and endOfObject is -1 too.
				if got, _ := newDecoder(t, `"`+key+`"`+colon+`1}`, flags).findField(0, keys, nil); got != want {
					t.Errorf("findField(%q%s) with flags %b = %d, want %d", key, colon, flags, got, want)
				}
			}
		}
	}
}

func TestSeenKeys(t *testing.T) {
	var seen seenKeys
	for n := range 300 {
		if seen.has(n) {
			t.Fatalf("field %d is there before it is added", n)
		}
		if added := seen.addQuickly(n); added != (n < 64) {
			t.Fatalf("addQuickly(%d) = %t", n, added)
		}
		if seen.add(n); !seen.has(n) || seen.addQuickly(n) {
			t.Fatalf("field %d is still new", n)
		}
	}
}

type inner struct{ X, Y int }

type outer struct {
	A    int
	B    string
	In   inner
	List []inner
	Map  map[string]int
}

func TestStructLoop(t *testing.T) {
	inputs := []string{
		`{"A":1,"B":"b","In":{"X":1,"Y":2}}`, `{"In":{"y":2,"x":1},"b":"b","other":[{}],"A":1}`, "{\n \"A\" : 1 ,\n \"B\" : \"b\"\n}",
		`{}`, `null`, `[]`, `{"A":"a","B":"b"}`, `{"A":1,"A":2}`, `{"List":[{"X":1},null,{"Y":2}]}`,
	}
	sameAsStandard(t, zero[outer], inputs...)
	sameAsStandard(t, zero[*outer], inputs...)
	sameAsStandard(t, func() outer { return outer{A: 7, In: inner{Y: 8}} }, inputs...)
}

// Bad syntax must leave the destination as it was, wherever the input ends.
func TestUndo(t *testing.T) {
	const input = `{"A":1,"other":{"A":2},"In":{"X":1,"Y":2},"List":[{"X":1}],"Map":{"k":1},"B":"b"}`
	for n := range len(input) {
		sameAsStandard(t, zero[outer], input[:n])
		sameAsStandard(t, func() outer { return outer{In: inner{Y: 8}} }, input[:n])
	}
}

func TestUndoGetsPastARepeatedKey(t *testing.T) {
	var got outer
	err := Unmarshal([]byte(`{"Map":{"k":1,"k":2},"A":1,"B":"b"}`), &got, RejectDuplicateKeys, 0)
	if !errors.Is(err, ErrDuplicateKey) || fmt.Sprint(got) != fmt.Sprint(outer{}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestTryPrefix(t *testing.T) {
	if !mem.Unsafe {
		t.Skip("reflection cannot undo all writes, so no attempt is made")
	}
	for input, want := range map[string]int{`{"A":1} {"A":2}`: len(`{"A":1}`), `{"A":1,"B":"b`: 0, `{"A":1,"B":2}`: 0} {
		var got outer
		if end := StandardEngine.TryPrefix([]byte(input), &got, 0, 0, 0, nil, nil); end != want || (got.A == 1) != (want != 0) {
			t.Errorf("TryPrefix(%s) = %d, with %+v", input, end, got)
		}
	}
}

type countsCalls int

var methodCalls int

func (*countsCalls) UnmarshalJSON([]byte) error {
	methodCalls++
	return nil
}

// A whole build must call no method for input that encoding/json would refuse first.
func TestCheckBeforeMethods(t *testing.T) {
	for input, want := range map[string]int{`[1,2]`: 2, `[1,2,]`: 0, `[1,2] x`: 0} {
		methodCalls = 0
		err := Unmarshal([]byte(input), new([]countsCalls), 0, CheckBeforeMethods)
		if methodCalls != want || (err == nil) != (want > 0) {
			t.Errorf("%s: %d calls, %v", input, methodCalls, err)
		}
	}
}

// A method may write only a part of its struct, so the rest must be neither tested for zero nor zeroed.
func TestGuardKinds(t *testing.T) {
	type partlyWritten struct {
		countsCalls
		Other int
	}
	for _, c := range []struct {
		value any
		want  undoKind
	}{{0, undoScalar}, {countsCalls(0), undoIfZero}, {[]inner{}, undoIfZero}, {time.Time{}, undoIfZero}, {inner{}, undoByFields}, {[1]inner{}, cannotUndo}, {partlyWritten{}, cannotUndo}} {
		got := StandardEngine.destinationFor(reflect.New(reflect.TypeOf(c.value)).Interface()).guard.kind
		if got != c.want && mem.Unsafe {
			t.Errorf("the guard of a %T has kind %d, want %d", c.value, got, c.want)
		}
	}
}
