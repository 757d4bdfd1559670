package query_test

import (
	"bytes"
	std "encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/briskjson/briskjson/internal/test/conformance/effort"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/query"
)

func repeat(t *testing.T, usual int, check func(random.Source) error) {
	t.Helper()
	seeds := effort.Rand(t)
	for round := range effort.Rounds(t, usual) {
		if err := check(random.New(seeds.Uint64())); err != nil {
			t.Fatalf("round %d: %v", round, err)
		}
	}
}

// keys has few, so that they repeat, and has some in several spellings.
var keys = []string{
	`"a"`, `"\u0061"`, `"ab"`, `"a\u0062"`, `"abc"`, `"b"`, `""`, `"0"`, `"1"`, `"-"`, `"a/b"`, `"a\/b"`, `"~"`, `"~1"`, `"\""`, `"\\"`,
	`"é"`, `"\u00e9"`, "\"\xff\"", `"\ud800"`, `"�"`, "\"a\x80\"", `"😀"`, `"\ud83d\ude00"`, `"]"`, `",\"a\":"`,
}

func appendValue(b []byte, s random.Source, depth int) []byte {
	space := func() {
		b = append(b, random.Pick(s, "", "", "", "", " ", "\r\n\t", strings.Repeat(" ", s.IntN(70)))...)
	}
	space()
	switch brackets := random.Pick(s, "{}", "{}", "[]"); {
	case depth > 0 && !s.OneIn(4):
		b = append(b, brackets[0])
		choices := keys[:random.Pick(s, 4, 10, len(keys))]
		for n := range s.IntN(random.Pick(s, 3, 5, 5, 40/depth/depth+1)) {
			if n > 0 {
				b = append(b, ',')
			}
			if brackets == "{}" {
				space()
				b = append(b, random.Pick(s, choices...)...)
				space()
				b = append(b, ':')
			}
			b = appendValue(b, s, depth-1)
		}
		space()
		b = append(b, brackets[1])
	default:
		b = append(b, random.Pick(s, "null", "true", "false", strconv.Itoa(s.IntN(4)), s.NumberLiteral(), s.StringLiteral(), random.Pick(s, keys...))...)
	}
	space()
	return b
}

func document(s random.Source) []byte { return slices.Clip(appendValue(nil, s, 1+s.IntN(4))) }

func decode(text []byte) (v any) {
	dec := std.NewDecoder(bytes.NewReader(text))
	if dec.UseNumber(); !std.Valid(text) || dec.Decode(&v) != nil {
		return errors.New("malformed")
	}
	return v
}

// pointerInto mostly leads to a value of v.
func pointerInto(s random.Source, v any) string {
	var steps []string
	for !s.OneIn(5) {
		var choices []string
		switch v := v.(type) {
		case map[string]any:
			choices = slices.Sorted(maps.Keys(v))
		case []any:
			for n := range v {
				choices = append(choices, strconv.Itoa(n))
			}
		}
		if len(choices) == 0 && !s.OneIn(4) {
			break
		}
		if len(choices) == 0 || s.OneIn(8) {
			choices = []string{"-", "-", "00", "+0", "3", "99999999999999999999", "new<", "a", "", "~/"}
		}
		steps = append(steps, random.Pick(s, choices...))
		v, _ = lookUp(v, steps[len(steps)-1:])
	}
	return query.Pointer(steps...)
}

func stepsOf(pointer string) (steps []string, ok bool) {
	unescape := strings.NewReplacer("~1", "/", "~0", "~")
	for _, token := range strings.Split(pointer, "/")[1:] {
		steps = append(steps, unescape.Replace(token))
	}
	return steps, query.Pointer(steps...) == pointer && strings.ToValidUTF8(pointer, "") == pointer
}

func lookUp(v any, steps []string) (_ any, found bool) {
	for _, step := range steps {
		object, _ := v.(map[string]any)
		array, _ := v.([]any)
		if n, _ := strconv.Atoi(step); strconv.Itoa(n) == step && 0 <= n && n < len(array) {
			v = array[n]
		} else if v, found = object[step]; !found {
			return nil, false
		}
	}
	return v, true
}

const fresh = "<fresh>"

// edited is Set with the value fresh, or Delete, on a decoded document.
func edited(v any, steps []string, deletes bool) (_ any, ok bool) {
	if len(steps) == 0 {
		return fresh, !deletes
	}
	child, found := lookUp(v, steps[:1])
	isLast := len(steps) == 1
	child, ok = edited(child, steps[1:], deletes)
	switch v := v.(type) {
	case map[string]any:
		if v[steps[0]] = child; isLast && deletes {
			delete(v, steps[0])
			return v, found
		}
		return v, ok && (found || isLast)
	case []any:
		switch n, _ := strconv.Atoi(steps[0]); {
		case !found:
			return append(v, child), ok && isLast && steps[0] == "-"
		case isLast && deletes:
			return slices.Delete(v, n, n+1), true
		default:
			v[n] = child
			return v, ok
		}
	}
	return nil, false
}

// occurrences returns the values at the steps, under all repetitions of their keys.
func occurrences(text []byte, steps []string) (all []any) {
	if len(steps) == 0 {
		return []any{decode(text)}
	}
	dec := std.NewDecoder(bytes.NewReader(text))
	open, _ := dec.Token()
	_, isContainer := open.(std.Delim)
	for n := 0; isContainer && dec.More(); n++ {
		var key std.Token = strconv.Itoa(n)
		if open == std.Delim('{') {
			key, _ = dec.Token()
		}
		var child std.RawMessage
		if _ = dec.Decode(&child); key == steps[0] {
			all = append(all, occurrences(child, steps[1:])...)
		}
	}
	return all
}

// agree compares all functions that take a pointer with encoding/json.
func agree(data []byte, pointer string) error {
	before := bytes.Clone(data)
	got, getErr := query.Get(data, pointer)
	peeked, peekErr := query.Peek(data, pointer)
	set, setErr := query.Set(data, pointer, fresh)
	deleted, deleteErr := query.Delete(data, pointer)
	explore(peeked, pointer, 3)

	steps, isPointer := stepsOf(pointer)
	syntaxErr := std.Unmarshal(data, new(std.RawMessage))
	var err error
	switch {
	case !bytes.Equal(data, before):
		err = errors.New("the input has changed")
	case !isPointer || syntaxErr != nil:
		for _, refusal := range []error{getErr, setErr, deleteErr} {
			e, _ := errors.AsType[*std.SyntaxError](refusal)
			if refusal == nil || errors.Is(refusal, query.ErrNotFound) || isPointer && !reflect.DeepEqual(e, syntaxErr) {
				err = fmt.Errorf("got the error %v for a bad input", refusal) //nolint:errorlint // it may be nil
			}
		}
	default:
		err = errors.Join(
			agreeOnGet(data, steps, got, getErr), agreeOnPeek(data, steps, peeked, peekErr),
			agreeOnEdit(data, steps, false, set, setErr), agreeOnEdit(data, steps, true, deleted, deleteErr),
		)
	}
	if err != nil {
		return fmt.Errorf("%q in %#q: %w", pointer, data, err)
	}
	return nil
}

// explore calls what must not panic on the unchecked text of Peek.
func explore(v query.Value, pointer string, depth int) {
	_, _ = v.Get(pointer)
	_, _ = v.Text()
	_, _ = v.Float()
	if depth == 0 {
		return
	}
	for key, member := range v.Members() {
		explore(member, query.Pointer(key), depth-1)
	}
	for _, element := range v.Elements() {
		explore(element, "/1", depth-1)
	}
}

// rebuild decodes v through its iterators.
func rebuild(v query.Value) any {
	object, array := map[string]any{}, []any{}
	for key, member := range v.Members() {
		object[key] = rebuild(member)
	}
	for n, element := range v.Elements() {
		array = append(array[:n], rebuild(element))
	}
	switch v.Kind() {
	case query.Object:
		return object
	case query.Array:
		return array
	}
	return decode(v.Raw())
}

func agreeOnGet(data []byte, steps []string, got query.Value, err error) error {
	want, found := lookUp(decode(data), steps)
	if found && err == nil && reflect.DeepEqual(decode(got.Raw()), want) && reflect.DeepEqual(rebuild(got), want) ||
		!found && errors.Is(err, query.ErrNotFound) && got.Kind() == query.Invalid {
		return nil
	}
	return fmt.Errorf("Get gave %v and %v, want %v", got, err, want) //nolint:errorlint // it may be nil
}

func agreeOnPeek(data []byte, steps []string, got query.Value, err error) error {
	all, isUnique := occurrences(data, steps), true
	for n := range steps {
		isUnique = isUnique && len(occurrences(data, steps[:n])) <= 1
	}
	if err == nil && len(all) > 0 && reflect.DeepEqual(decode(got.Raw()), all[0]) || errors.Is(err, query.ErrNotFound) && (len(all) == 0 || !isUnique) {
		return nil
	}
	return fmt.Errorf("Peek gave %v and %v, want the first of %v", got, err, all) //nolint:errorlint // it may be nil
}

func agreeOnEdit(data []byte, steps []string, deletes bool, got []byte, err error) error {
	want, ok := edited(decode(data), steps, deletes)
	isHidden := !ok && len(steps) > 0 && len(occurrences(data, steps)) > 0
	if isHidden && deletes {
		want, ok = decode(data), true
	}
	switch {
	case isHidden && !deletes:
		if got != nil || err == nil || errors.Is(err, query.ErrNotFound) {
			return fmt.Errorf("got %#q and %v, although an old value stays", got, err) //nolint:errorlint // it may be nil
		}
		return nil
	case !ok && got == nil && (errors.Is(err, query.ErrNotFound) || err != nil && len(steps) == 0):
		return nil
	case !ok || err != nil || !reflect.DeepEqual(decode(got), want):
		return fmt.Errorf("with deletes=%t got %#q and %v, want %v", deletes, got, err, want) //nolint:errorlint // it may be nil
	}
	if deletes && len(strings.Trim(steps[len(steps)-1], "0123456789")) == 0 {
		return nil // the next element takes the place
	}
	for n, left := range occurrences(got, steps) {
		if deletes || left != fresh || n > 0 {
			return fmt.Errorf("with deletes=%t, %#q still has %v", deletes, got, left)
		}
	}
	return nil
}

func TestPointersAgreeWithDecoding(t *testing.T) {
	repeat(t, 3000, func(s random.Source) error {
		data := document(s)
		pointer := pointerInto(s, decode(data))
		return errors.Join(agree(data, pointer), agree(slices.Clip(s.Damage(data)), pointer), agree(slices.Clip(data[:s.IntN(len(data))]), pointer))
	})
}

// crowded returns a document with so few keys that most pointers lead to values that a repeated key hides.
func crowded(s random.Source, depth int) []byte {
	if depth == 0 || s.OneIn(8) {
		return []byte(random.Pick(s, "1", "null", `"a"`))
	}
	brackets, children := random.Pick(s, "{}", "{}", "[]"), make([]string, s.IntN(5))
	for n := range children {
		if brackets == "{}" {
			children[n] = random.Pick(s, `"a":`, `"\u0061" : `, `"0":`)
		}
		children[n] += string(crowded(s, depth-1))
	}
	return []byte(brackets[:1] + strings.Join(children, random.Pick(s, ",", " , ")) + brackets[1:])
}

func TestEditsReachHiddenValues(t *testing.T) {
	repeat(t, 1000, func(s random.Source) error {
		data, pointers := crowded(s, 3), make([]string, 70)
		for n := range pointers {
			for range 1 + s.IntN(3) {
				pointers[n] += random.Pick(s, "/a", "/a", "/a", "/0", "/0", "/1", "/-")
			}
		}
		// A long key takes other routes, which must give the same answers.
		long := strings.Repeat("a", 300)
		longData := bytes.ReplaceAll(bytes.ReplaceAll(data, []byte(`"a"`), []byte(`"/`+long+`"`)), []byte(`\u0061`), []byte(`\/`+long))
		longPointer := strings.ReplaceAll(pointers[0], "a", "~1"+long)
		return errors.Join(agree(data, pointers[0]), agreeOnMany(data, pointers),
			agree(longData, longPointer), agree(slices.Clip(s.Damage(longData)), longPointer), agreeOnMany(longData, []string{longPointer, "/0"}))
	})
}

func FuzzPointers(f *testing.F) {
	for seed := range uint64(40) {
		s := random.New(seed)
		data := appendValue(nil, s, 2)
		f.Add(data, pointerInto(s, decode(data)))
	}
	f.Fuzz(func(t *testing.T, data []byte, pointer string) {
		if len(pointer) > 100 {
			t.Skip("the oracle is quadratic")
		}
		if err := errors.Join(agree(slices.Clip(data), pointer), agreeOnMany(data, []string{pointer, "/a", pointer + "/0", "/1"})); err != nil {
			t.Fatal(err)
		}
	})
}

func agreeOnMany(data []byte, pointers []string) error {
	values := make([]query.Value, len(pointers))
	manyErr, refused := query.GetMany(data, pointers, values), false
	for n, pointer := range pointers {
		want, err := query.Get(data, pointer)
		refused = refused || err != nil && !errors.Is(err, query.ErrNotFound)
		if manyErr == nil && !reflect.DeepEqual(values[n], want) {
			return fmt.Errorf("%q of %q in %#q: got %v, want %v", pointer, pointers, data, values[n], want)
		}
	}
	if refused != (manyErr != nil) {
		return fmt.Errorf("%q in %#q: got the error %v", pointers, data, manyErr) //nolint:errorlint // it may be nil
	}
	return nil
}

func TestGetManyAgreesWithGet(t *testing.T) {
	repeat(t, 2000, func(s random.Source) error {
		data := document(s)
		v, pointers := decode(data), make([]string, random.Pick(s, 1, 2, 3, 5, 8, 64, 70))
		for n := range pointers {
			pointers[n] = pointerInto(s, v)
		}
		return agreeOnMany(data, pointers)
	})
	if query.GetMany([]byte(`1`), []string{""}, nil) == nil {
		t.Error("no error without room for the values")
	}
}
