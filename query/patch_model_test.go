package query_test

import (
	"bytes"
	"cmp"
	std "encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/test/conformance/random"
	"github.com/briskjson/briskjson/query"
)

// This file compares the patches with a model that works on decoded values, and never changes one.

type modelOperation struct {
	op         string
	path, from []string
	value      any
}

func parseModelOperation(text []byte) (o modelOperation, ok bool) {
	var members map[string]std.RawMessage
	if std.Unmarshal(text, &members) != nil {
		return o, false
	}
	for _, name := range []string{"op", "path", "from", "value"} {
		if len(occurrences(text, []string{name})) > 1 {
			return o, false
		}
	}
	steps := func(name string) ([]string, bool) {
		pointer, isString := decode(members[name]).(string)
		steps, isPointer := stepsOf(pointer)
		return steps, isString && isPointer
	}
	var hasPath, hasFrom bool
	o.op, _ = decode(members["op"]).(string)
	o.path, hasPath = steps("path")
	o.from, hasFrom = steps("from")
	o.value = decode(members["value"])
	isInside := len(o.path) > len(o.from) && slices.Equal(o.path[:len(o.from)], o.from)
	hasValue := members["value"] != nil
	return o, hasPath && map[string]bool{
		"add": hasValue, "replace": hasValue, "test": hasValue, "remove": len(o.path) > 0, "copy": hasFrom, "move": hasFrom && !isInside,
	}[o.op]
}

// changed does an add, a replace or a remove.
func changed(v any, op string, steps []string, value any) (_ any, ok bool) {
	if len(steps) == 0 {
		return value, true
	}
	step := steps[0]
	child, found := lookUp(v, steps[:1])
	if len(steps) > 1 {
		if value, ok = changed(child, op, steps[1:], value); !ok {
			return nil, false
		}
		op = "replace"
	}
	switch v := v.(type) {
	case map[string]any:
		v = maps.Clone(v)
		if v[step] = value; op == "remove" {
			delete(v, step)
		}
		return v, found || op == "add"
	case []any:
		switch n, _ := strconv.Atoi(step); {
		case op == "add" && (step == "-" || step == strconv.Itoa(len(v))):
			return append(slices.Clip(v), value), true
		case !found:
		case op == "add":
			return slices.Insert(slices.Clone(v), n, value), true
		case op == "replace":
			return slices.Replace(slices.Clone(v), n, n+1, value), true
		default:
			return slices.Delete(slices.Clone(v), n, n+1), true
		}
	}
	return nil, false
}

func exactNumber(n std.Number) string {
	mantissa, written, _ := strings.Cut(strings.ToLower(string(n)), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	exponent, _ := new(big.Int).SetString(cmp.Or(written, "0"), 10)
	digits := strings.TrimRight(whole+fraction, "0")
	value, ok := new(big.Int).SetString(digits, 10)
	if !ok {
		return "0"
	}
	return fmt.Sprint(value, exponent.Add(exponent, big.NewInt(int64(len(whole)-len(digits)))))
}

func sameValue(a, b any) bool {
	if reflect.TypeOf(a) != reflect.TypeOf(b) {
		return false
	}
	switch a := a.(type) {
	case std.Number:
		return exactNumber(a) == exactNumber(b.(std.Number))
	case []any:
		return slices.EqualFunc(a, b.([]any), sameValue)
	case map[string]any:
		return maps.EqualFunc(a, b.(map[string]any), sameValue)
	}
	return a == b
}

func (o modelOperation) apply(v any) (_ any, err error) {
	var ok bool
	switch o.op {
	case "test":
		var got any
		if got, ok = lookUp(v, o.path); ok && !sameValue(got, o.value) {
			return nil, query.ErrTestFailed
		}
	case "copy", "move":
		if o.value, ok = lookUp(v, o.from); !ok || o.op == "move" && slices.Equal(o.from, o.path) {
			break
		}
		if o.op == "move" {
			v, _ = changed(v, "remove", o.from, nil)
		}
		v, ok = changed(v, "add", o.path, o.value)
	default:
		v, ok = changed(v, o.op, o.path, o.value)
	}
	if !ok {
		return nil, query.ErrNotFound
	}
	return v, nil
}

func compact(text []byte) string {
	var out bytes.Buffer
	_ = std.Compact(&out, text)
	return out.String()
}

func isRefusal(got []byte, err, cause error, index int) bool {
	e, ok := errors.AsType[*query.PatchError](err)
	return got == nil && (errors.Is(err, cause) || cause == nil) && (ok && e.Index == index || !ok && index < 0)
}

// agreeOnPatch also applies the operations one at a time, which must leave the same values under repeated keys.
func agreeOnPatch(data, patch []byte) error {
	inputs := fmt.Sprintf("%#q on %#q", patch, data)
	got, err := query.Patch(data, patch)
	verdict := func(ok bool, want any) error {
		if ok && inputs == fmt.Sprintf("%#q on %#q", patch, data) {
			return nil
		}
		return fmt.Errorf("%s: got %#q and %v, want %v", inputs, got, err, want) //nolint:errorlint // it may be nil
	}
	var texts []std.RawMessage
	if !std.Valid(data) {
		_, ok := errors.AsType[*std.SyntaxError](err)
		return verdict(ok && !errors.Is(err, query.ErrBadPatch), "a syntax error")
	}
	if std.Unmarshal(patch, &texts) != nil || texts == nil || !utf8.Valid(patch) {
		return verdict(isRefusal(got, err, query.ErrBadPatch, -1), "a bad patch")
	}
	operations := make([]modelOperation, len(texts))
	for n, text := range texts {
		var ok bool
		if operations[n], ok = parseModelOperation(text); !ok {
			return verdict(isRefusal(got, err, query.ErrBadPatch, n), "a bad operation")
		}
	}
	want, stepwise := decode(data), data
	for n, o := range operations {
		switch next, cause := o.apply(want); {
		case cause == nil:
			want = next
		case o.op == "remove" && len(occurrences(stepwise, o.path)) > 0: // As with Delete, a hidden value is enough.
		case err != nil && strings.Contains(err.Error(), "repeated later") && errors.Is(cause, query.ErrNotFound):
			return verdict(isRefusal(got, err, nil, n), cause)
		default:
			return verdict(isRefusal(got, err, cause, n), cause)
		}
		stepwise, _ = query.Patch(stepwise, slices.Concat([]byte("["), texts[n], []byte("]")))
	}
	return verdict(err == nil && reflect.DeepEqual(decode(got), want) && compact(got) == compact(stepwise), string(stepwise))
}

func marshal(v any) []byte {
	text, _ := std.Marshal(v)
	return text
}

// randomPatch returns operations that succeed, except perhaps the last.
func randomPatch(s random.Source, data []byte, length int) []byte {
	var texts [][]byte
	for v := decode(data); len(texts) < length; {
		op, path, value := random.Pick(s, "add", "add", "remove", "replace", "move", "copy", "test"), pointerInto(s, v), appendValue(nil, s, s.IntN(3))
		steps, _ := stepsOf(path)
		if present, found := lookUp(v, steps); found && op == "test" && !s.OneIn(8) {
			value = marshal(present)
		}
		text := fmt.Appendf(nil, `{"value":%s, "op" : %q,"from":%s,"path":%s}`, value, op, marshal(pointerInto(s, v)), marshal(path))
		text = bytes.ToValidUTF8(text, []byte("\ufffd"))
		o, ok := parseModelOperation(text)
		if next, err := o.apply(v); ok && err == nil && len(marshal(next)) < 5000 {
			v, texts = next, append(texts, text)
		} else if s.OneIn(12) {
			texts = append(texts, text)
			break
		}
	}
	return fmt.Appendf(nil, "[%s]", bytes.Join(texts, []byte(",\n")))
}

func TestPatchAgreesWithTheModel(t *testing.T) {
	repeat(t, 400, func(s random.Source) error {
		data := appendValue(nil, s, 1+s.IntN(3))
		patch := randomPatch(s, data, s.IntN(random.Pick(s, 3, 3, 12)))
		return errors.Join(agreeOnPatch(data, patch), agreeOnPatch(data, s.Damage(patch)))
	})
}

func merged(v, patch any) any {
	changes, isObject := patch.(map[string]any)
	if !isObject {
		return patch
	}
	old, _ := v.(map[string]any)
	object := map[string]any{}
	maps.Copy(object, old)
	for key, change := range changes {
		if object[key] = merged(object[key], change); change == nil {
			delete(object, key)
		}
	}
	return object
}

// oldValueAfter returns the place of a value that the merge patch should have removed from under a repeated key.
func oldValueAfter(out []byte, before, patch any, steps []string) (place []string, found bool) {
	changes, isObject := patch.(map[string]any)
	object, wasObject := before.(map[string]any)
	if !isObject || !wasObject {
		left := len(occurrences(out, steps))
		return steps, left > 1 || left > 0 && patch == nil && len(steps) > 0
	}
	for key, change := range changes {
		// A number is also the step to an element of an array, which a merge patch cannot name.
		if _, err := strconv.Atoi(key); err == nil {
			continue
		}
		if place, found = oldValueAfter(out, object[key], change, append(steps, key)); found {
			break
		}
	}
	return place, found
}

func agreeOnMerge(data, patch []byte) error {
	inputs := fmt.Sprintf("%#q on %#q", patch, data)
	got, err := query.MergePatch(data, patch)
	_, isSyntax := errors.AsType[*std.SyntaxError](err)
	ok := got == nil && isSyntax && errors.Is(err, query.ErrBadPatch) == std.Valid(data)
	switch {
	case !std.Valid(data) || !std.Valid(patch):
	case !utf8.Valid(patch):
		ok = got == nil && errors.Is(err, query.ErrBadPatch)
	default:
		if place, found := oldValueAfter(got, decode(data), decode(patch), nil); found {
			return fmt.Errorf("%s: %#q has an old value at %q", inputs, got, place)
		}
		ok = err == nil && reflect.DeepEqual(decode(got), merged(decode(data), decode(patch)))
	}
	if !ok || inputs != fmt.Sprintf("%#q on %#q", patch, data) {
		return fmt.Errorf("%s: got %#q and %v", inputs, got, err) //nolint:errorlint // it may be nil
	}
	return nil
}

func TestMergePatchAgreesWithTheModel(t *testing.T) {
	repeat(t, 400, func(s random.Source) error {
		data, patch := document(s), bytes.ToValidUTF8(document(s), []byte("\ufffd"))
		return errors.Join(agreeOnMerge(data, patch), agreeOnMerge(data, s.Damage(patch)), agreeOnMerge(crowded(s, 4), crowded(s, 3)))
	})
}

func TestPatchesGiveTheBytesOfSetAndDelete(t *testing.T) {
	repeat(t, 1500, func(s random.Source) error {
		data := random.Pick(s, crowded, crowded, func(s random.Source, depth int) []byte { return appendValue(nil, s, depth) })(s, 3)
		want, operations := data, []map[string]any{}
		// A test opens the whole document, and must still keep all of its bytes.
		if s.OneIn(4) {
			operations = append(operations, map[string]any{"op": "test", "path": "", "value": decode(data)})
		}
		for range 1 + s.IntN(4) {
			op, pointer := "replace", pointerInto(s, decode(want))
			next, err := query.Set(want, pointer, fresh)
			if _, missing := query.Get(want, pointer); missing != nil || s.OneIn(2) {
				if err == nil && missing != nil {
					// Set does not indent, so only the space may differ.
					added, _ := query.Patch(want, marshal([]any{map[string]any{"op": "add", "path": pointer, "value": fresh}}))
					if compact(added) != compact(next) {
						return fmt.Errorf("adding %q to %#q: got %#q, want %#q", pointer, want, added, next)
					}
				}
				op = "remove"
				next, err = query.Delete(want, pointer)
			}
			if err == nil {
				want, operations = next, append(operations, map[string]any{"op": op, "path": pointer, "value": fresh})
			}
		}
		if got, err := query.Patch(data, marshal(operations)); !bytes.Equal(got, want) {
			return errors.Join(fmt.Errorf("%s on %#q: got %#q, want %#q", marshal(operations), data, got, want), err)
		}
		return nil
	})
}

func TestMergePatchGivesTheBytesOfSetAndDelete(t *testing.T) {
	repeat(t, 1000, func(s random.Source) error {
		// Without numbers for keys, a pointer and a merge patch name the same values.
		data := bytes.ReplaceAll(crowded(s, 4), []byte(`"0"`), []byte(`"b"`))
		steps := []string{"a", random.Pick(s, "a", "b"), random.Pick(s, "a", "b")}[:1+s.IntN(3)]
		if _, found := lookUp(decode(data), steps); !found {
			return nil
		}
		patch := random.Pick[any](s, nil, fresh)
		want, _ := query.Set(data, query.Pointer(steps...), fresh)
		if patch == nil {
			want, _ = query.Delete(data, query.Pointer(steps...))
		}
		for _, key := range slices.Backward(steps) {
			patch = map[string]any{key: patch}
		}
		if got, err := query.MergePatch(data, marshal(patch)); !bytes.Equal(got, want) {
			return errors.Join(fmt.Errorf("%s on %#q: got %#q, want %#q", marshal(patch), data, got, want), err)
		}
		return nil
	})
}

func TestAdditionsKeepADocumentIndented(t *testing.T) {
	repeat(t, 300, func(s random.Source) error {
		unit, lineBreak := random.Pick(s, "\t", "  ", "    "), random.Pick(s, "\n", "\r\n")
		indented := func(text []byte) []byte {
			var out bytes.Buffer
			_ = std.Indent(&out, []byte(compact(text)), "", unit)
			return bytes.ReplaceAll(append(out.Bytes(), '\n'), []byte("\n"), []byte(lineBreak))
		}
		v := any(map[string]any{"a": decode(appendValue(nil, s, 2))})
		data, operations := indented(marshal(v)), []map[string]any{}
		for range 12 {
			pointer, value := pointerInto(s, v), random.Pick[any](s, true, []any{}, map[string]any{})
			steps, _ := stepsOf(pointer)
			if next, ok := changed(v, "add", steps, value); ok && pointer != "" {
				v, operations = next, append(operations, map[string]any{"op": "add", "path": pointer, "value": value})
			}
		}
		if got, err := query.Patch(data, marshal(operations)); err != nil || !bytes.Equal(got, indented(got)) {
			return errors.Join(fmt.Errorf("%s on %s: got %s", marshal(operations), data, got), err)
		}
		return nil
	})
}

// Only long arrays and objects get an index, and only a very long array gets one with several levels.
func TestManyEditsOfLongContainers(t *testing.T) {
	repeat(t, 2, func(s random.Source) error {
		array, object := make([]int, s.IntN(2000)), map[string]int{}
		data, operations := marshal(map[string]any{"array": array, "object": object}), []string{}
		for n := range 6000 {
			at, key := random.Pick(s, 0, len(array), s.IntN(len(array)+1)), strconv.Itoa(s.IntN(100))
			if _, found := object[key]; found && s.OneIn(2) {
				delete(object, key)
				operations = append(operations, `{"op":"remove","path":"/object/`+key+`"}`)
			} else {
				object[key] = n
				operations = append(operations, fmt.Sprintf(`{"op":"add","path":"/object/%s","value":%d}`, key, n))
			}
			// The array grows and shrinks by turns, so that some nodes of its index become empty.
			if at < len(array) && s.OneIn(8) == (n/1500%2 == 0) {
				array = slices.Delete(array, at, at+1)
				operations = append(operations, fmt.Sprintf(`{"op":"remove","path":"/array/%d"}`, at))
			} else {
				array = slices.Insert(array, at, n)
				operations = append(operations, fmt.Sprintf(`{"op":"add","path":"/array/%d","value":%d}`, at, n))
			}
		}
		got, err := query.Patch(data, []byte("["+strings.Join(operations, ",")+"]"))
		if want := marshal(map[string]any{"array": array, "object": object}); !reflect.DeepEqual(decode(got), decode(want)) {
			return errors.Join(fmt.Errorf("got %s, want %s", got, want), err)
		}
		return nil
	})
}

func FuzzPatch(f *testing.F) {
	for seed := range uint64(40) {
		s := random.New(seed)
		data := random.Pick(s, appendValue(nil, s, 2), crowded(s, 2))
		f.Add(data, []byte(compact(randomPatch(s, data, 3))))
	}
	f.Fuzz(func(t *testing.T, data, patch []byte) {
		if len(data)+len(patch) > 2000 || bytes.Count(patch, []byte("copy")) > 8 {
			t.Skip("the model is slow, and has no limit on copies")
		}
		if err := agreeOnPatch(slices.Clip(data), slices.Clip(patch)); err != nil {
			t.Fatal(err)
		}
	})
}

func FuzzMergePatch(f *testing.F) {
	for seed := range uint64(20) {
		s := random.New(seed)
		f.Add(appendValue(nil, s, 2), appendValue(nil, s, 2))
		f.Add(crowded(s, 3), crowded(s, 3))
	}
	f.Fuzz(func(t *testing.T, data, patch []byte) {
		if len(data)+len(patch) > 2000 {
			t.Skip("the oracle is quadratic")
		}
		if err := agreeOnMerge(slices.Clip(data), slices.Clip(patch)); err != nil {
			t.Fatal(err)
		}
	})
}
