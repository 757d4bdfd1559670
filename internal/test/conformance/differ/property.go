package differ

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/test/conformance/dump"
	"github.com/briskjson/briskjson/internal/test/conformance/random"
)

// Type compares the encoding and decoding of random values and documents of
// type t. After a difference it looks for a smaller one to report, first among
// the parts of t.
func Type(t reflect.Type, seed uint64, rounds int) error {
	return check(trial{typ: t, seed: seed, body: trial.encodeAndDecode}, rounds)
}

// check runs rounds of a trial, and reports the simplest form of the first failure that it can find.
func check(first trial, rounds int) error {
	t := first.typ
	found, ok := first.search(t, first.seed, rounds)
	if !ok {
		return nil
	}
	smallest := found.narrowed(map[reflect.Type]bool{t: true}).simplest()
	return fmt.Errorf("%w\ntype:  %s", cmp.Or(smallest.run(true), found.err), dump.Clip(smallest.typ.String()))
}

// A trial is one round on one type.
type trial struct {
	typ  reflect.Type
	seed uint64
	body func(t trial, s random.Source, shrink bool) error
	err  error
}

func (t trial) search(typ reflect.Type, seed uint64, rounds int) (found trial, ok bool) {
	seeds := random.New(seed)
	for range rounds {
		found = trial{typ: typ, seed: seeds.Uint64(), body: t.body}
		if found.err = found.run(false); found.err != nil {
			return found, true
		}
	}
	return trial{}, false
}

func (t trial) run(shrink bool) error { return t.body(t, random.New(t.seed), shrink) }

func (t trial) encodeAndDecode(s random.Source, shrink bool) error {
	if err := t.encode(s); err != nil {
		return err
	}
	return t.decode(s, shrink)
}

func (t trial) encode(s random.Source) error {
	pointer, _ := s.Value(t.typ)
	before := dump.Value(pointer.Interface())
	either := random.Pick(s, pointer, pointer.Elem()).Interface()
	layout := Layout{random.Pick(s, "", "", " ", ">"), random.Pick(s, "", "", "\t", "  ", "<-"), s.OneIn(2)}
	err := cmp.Or(Marshal(pointer.Interface()), Marshal(pointer.Elem().Interface()), Encode(either, layout))
	if err == nil && s.OneIn(4) {
		err = MarshalIndent(either, layout.Prefix, layout.Indent)
	}
	if after := dump.Value(pointer.Interface()); after != before {
		return fmt.Errorf("encoding changed the value\n%s", dump.Contrast(before, after))
	}
	return err
}

// randomCase returns a destination, which may be filled already, and a document that suits it.
func (t trial) randomCase(s random.Source) (Target, []byte) {
	target := Target(func() (any, []any) { return reflect.New(t.typ).Interface(), nil })
	if seed := s.Uint64(); s.OneIn(2) {
		target = func() (any, []any) {
			pointer, inside := random.New(seed).Value(t.typ)
			return pointer.Interface(), inside
		}
	}
	destination, _ := target()
	return target, s.Document(reflect.ValueOf(destination).Elem())
}

func (t trial) decode(s random.Source, shrink bool) error {
	target, doc := t.randomCase(s)
	strictness := Strictness{s.OneIn(2), s.OneIn(2)}
	unmarshal := func(input []byte) error { return Unmarshal(input, target) }
	decode := func(input []byte) error { return Decode(input, target, strictness) }
	inArena := func(input []byte) error { return InArena(input, target) }
	parse := func(input []byte) error { return Parse(input, target) }
	return firstFailure(shrink, step{unmarshal, doc}, step{decode, doc}, step{random.Pick(s, inArena, parse), doc},
		step{random.Pick(s, unmarshal, unmarshal, unmarshal, decode, inArena, parse), s.Damage(doc)})
}

// A step is one comparison on one input.
type step struct {
	check func([]byte) error
	input []byte
}

func firstFailure(shrink bool, steps ...step) error {
	for _, step := range steps {
		if err := step.check(step.input); err != nil {
			if shrink {
				return cmp.Or(step.check(shortened(step.input, step.check)), err)
			}
			return err
		}
	}
	return nil
}

// searchRounds is how hard to look for a smaller failure.
const searchRounds = 150

// narrowed returns a failing trial of the innermost part of the type that has one.
func (t trial) narrowed(seen map[reflect.Type]bool) trial {
	for _, part := range parts(t.typ) {
		if seen[part] {
			continue
		}
		seen[part] = true
		if found, ok := t.search(part, t.seed, searchRounds); ok {
			return found.narrowed(seen)
		}
	}
	return t
}

// parts lists the types inside t, and then t cut down to each ordinary field.
func parts(t reflect.Type) []reflect.Type {
	var inner, cut []reflect.Type
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array:
		inner = append(inner, t.Elem())
	case reflect.Map:
		inner = append(inner, t.Elem(), reflect.MapOf(t.Key(), reflect.TypeFor[bool]()))
	case reflect.Struct:
		for field := range t.Fields() {
			inner = append(inner, field.Type)
			if field.IsExported() && !field.Anonymous {
				cut = append(cut, reflect.StructOf([]reflect.StructField{field}))
			}
		}
	}
	return append(inner, cut...)
}

// simplest returns the trial with the shortest report among a few more that fail.
func (t trial) simplest() trial {
	seeds := random.New(t.seed)
	for range 5 {
		if other, ok := t.search(t.typ, seeds.Uint64(), searchRounds); ok && len(other.err.Error()) < len(t.err.Error()) {
			t = other
		}
	}
	return t
}

// shortened cuts pieces out of input for as long as check still fails.
func shortened(input []byte, check func([]byte) error) []byte {
	tries := 0
	for size := len(input) / 2; size > 0; size = min(size-1, size*3/4) {
		for at := 0; at+size <= len(input) && tries < 3000; tries++ {
			if shorter := slices.Concat(input[:at], input[at+size:]); check(shorter) != nil {
				input = shorter
			} else {
				at += max(1, size/8)
			}
		}
	}
	return input
}
