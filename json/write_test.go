package json_test

import (
	stdjson "encoding/json"
	"errors"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/codec"
	"github.com/briskjson/briskjson/json"
)

func writesLikeMarshal[T any](t *testing.T, values []T) {
	t.Helper()
	var lines, array, wantLines strings.Builder
	err := errors.Join(json.WriteLines(&lines, slices.Values(values)), json.WriteElements(&array, slices.Values(values)))
	wantArray, _ := stdjson.Marshal(values)
	for n := range values {
		err = errors.Join(err, stdjson.NewEncoder(&wantLines).Encode(&values[n]))
	}
	if err != nil || lines.String() != wantLines.String() || array.String() != string(wantArray) {
		t.Errorf("%T: got %.99q and %.99q, %v", values, &lines, &array, err)
	}
}

func TestWritingSequences(t *testing.T) {
	writesLikeMarshal(t, []int{})
	writesLikeMarshal(t, []any{nil, "<\n>", map[string]int{"b": 1, "a": 2}, json.RawMessage("[\n]")})
	writesLikeMarshal(t, []big.Int{*big.NewInt(5)})
	writesLikeMarshal(t, []*big.Int{nil, big.NewInt(5)})
	writesLikeMarshal(t, slices.Repeat([]string{"more than fills one buffer"}, 10_000))

	var out strings.Builder
	err := json.WriteLines(&out, slices.Values([]any{"<", json.RawMessage("[\n]"), []int(nil)}), json.NilSliceAsEmpty, json.TrustRawMessage)
	if out.String() != "\"\\u003c\"\n[]\n[]\n" || err != nil {
		t.Errorf("with flags: got %q, %v", &out, err)
	}
}

func TestFlagsAddToTheDefaults(t *testing.T) {
	letters := map[string]int{}
	for _, c := range "abcdefghijklmnopqrstuvwxyz<" {
		letters[string(c)] = 0
	}
	value := []any{"</script>&", json.RawMessage(`"</script>"`), letters}
	want, _ := stdjson.Marshal(value)
	for _, option := range []json.WriteOption{
		json.AppendFlags(0), json.EscapeHTML, json.SortMapKeys, json.TrustRawMessage, json.NilSliceAsEmpty, json.NilMapAsEmpty,
		json.FormatDurations, new(codec.Codec),
	} {
		var line, array strings.Builder
		err := errors.Join(json.WriteLines(&line, slices.Values([]any{value}), option), json.WriteElements(&array, slices.Values(value), option))
		if line.String() != string(want)+"\n" || array.String() != string(want) || err != nil {
			t.Errorf("%v: got %s and %s, %v", option, &line, &array, err)
		}
	}
}

func TestAValueThatFailsLeavesTheArrayOpen(t *testing.T) {
	var out strings.Builder
	err := json.WriteElements(&out, slices.Values([]float64{1, math.NaN(), 3}))
	if e, ok := errors.AsType[*json.RecordError](err); !ok || e.Number != 2 || e.Offset != 3 || out.String() != "[1," {
		t.Errorf("got %q, %v", &out, err)
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(b []byte) (int, error) { return f(b) }

func TestAnEndlessSequenceIsWrittenInPieces(t *testing.T) {
	endless := func(yield func(string) bool) {
		for more := true; more; {
			more = yield("again")
		}
	}
	total, largest := 0, 0
	err := json.WriteLines(writerFunc(func(b []byte) (int, error) {
		if total, largest = total+len(b), max(largest, len(b)); total > 1<<20 {
			return 0, errBroken
		}
		return len(b), nil
	}), endless)
	if !errors.Is(err, errBroken) || largest > 65<<10 {
		t.Errorf("wrote %d bytes at once, and got %v", largest, err)
	}
}
