package decode

import (
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// held records that the value at offset goes into a pointer found in an interface,
// which the declared types alone do not show.
type held struct {
	offset int
	typ    reflect.Type
}

// fault is a value that did not fit. Only its offset is noted when it is met; its
// path and exact type are worked out once, at the end of the call.
type fault struct {
	dialect.Fault
	held []held
}

// note keeps f if it is the first fault, and returns the offset after its value.
func (d *Decoder) note(f dialect.Fault) int {
	d.noted++
	if d.fault == nil && d.state == running && !d.gathers(f) {
		d.fault = &fault{f, slices.Clone(d.held)}
	}
	return f.End
}

// stop ends decoding with f, which displaces any earlier fault.
func (d *Decoder) stop(f dialect.Fault) int {
	if d.state == running {
		d.fault = nil
		d.note(f)
		d.state = stopped
	}
	return d.text.Len
}

// reject skips the value at i, noting the problem. The destination is what sample
// points to, or has the same underlying type.
func (d *Decoder) reject(i int, problem dialect.Problem, sample any) int {
	i = d.text.SkipSpace(i)
	return d.note(dialect.Fault{Problem: problem, Start: i, End: d.skip(i), Type: reflect.TypeOf(sample).Elem()})
}

// mismatch handles a value of a kind that the destination does not take. Null does nothing.
func (d *Decoder) mismatch(i int, sample any) int {
	i, null := d.Null(i)
	if null {
		return i
	}
	return d.reject(i, dialect.WrongKind, sample)
}

// methodFailed handles the error of a user's method for the value from start to end.
func (d *Decoder) methodFailed(start, end int, err error) int {
	f := dialect.Fault{Problem: dialect.FromMethod, Start: start, End: end, Cause: err}
	if dialect.MethodErrorsStop {
		return d.stop(f)
	}
	return d.note(f)
}

// word returns the error for a call that decoded into a pointer of type root.
func (f *fault) word(d *Decoder, root reflect.Type) error {
	if f.Problem == dialect.Verbatim {
		return f.Cause
	}
	if f.Problem != dialect.BadKey {
		f.Text = string(d.text.Bytes.Slice(f.Start, f.End-f.Start))
	}
	f.Place.Root, f.Declared = root.Elem(), root
	start := d.text.SkipSpace(0)
	for _, step := range scan.PathTo(d.text.Bytes.Slice(0, d.text.Len), f.Start) {
		key := step.String()
		f.Place.Keys = append(f.Place.Keys, key)
		f.Declared = f.enter(f.concrete(start), key)
		start = step.Start
	}
	switch found := f.concrete(start); {
	case found == nil || f.Type == nil:
		f.Declared = f.Type
	case found.Kind() == f.Type.Kind() && !slices.Contains([]dialect.Problem{dialect.BadKey, dialect.NilEmbedded}, f.Problem):
		f.Type = found
	}
	return f.Err()
}

// concrete follows pointers, and interfaces that held one, from the declared type
// of the value at start, and uses up held as far as there. It returns nil where the type is not known.
func (f *fault) concrete(start int) reflect.Type {
	t := f.Declared
	for ; len(f.held) > 0 && f.held[0].offset <= start; f.held = f.held[1:] {
		t = f.held[0].typ
	}
	if t == nil || pointsForever(t) {
		return nil
	}
	for steps := 0; t.Kind() == reflect.Pointer || schema.IsOptional(t) && steps < scan.MaxDepth; steps++ {
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		} else {
			t = t.Field(0).Type
		}
	}
	return t
}

// enter returns the declared type of the element or member key of a t.
func (f *fault) enter(t reflect.Type, key string) reflect.Type {
	switch {
	case t == nil:
		return nil
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array, t.Kind() == reflect.Map:
		return t.Elem()
	case t.Kind() != reflect.Struct:
		return nil
	}
	field, ok := fieldFor(t, key)
	if !ok {
		return nil
	}
	f.Place.Struct = t
	for depth := 1; depth < len(field.Index); depth++ {
		f.Place.Fields = append(f.Place.Fields, t.FieldByIndex(field.Index[:depth]).Name)
	}
	f.Place.Fields = append(f.Place.Fields, field.Key)
	return t.FieldByIndex(field.Index).Type
}

// fieldFor finds the field that took key. Generated code may have renamed it, but
// only by changing case and adding underscores.
func fieldFor(t reflect.Type, key string) (schema.Field, bool) {
	fields, _ := schema.FieldsOf(t)
	if i := slices.IndexFunc(fields, func(f schema.Field) bool { return f.Key == key }); i >= 0 {
		return fields[i], true
	}
	for _, i := range schema.FoldOrder(fields, dialect.FoldsToShallowest) {
		if strings.EqualFold(fields[i].Key, key) {
			return fields[i], true
		}
	}
	for _, f := range fields {
		if f.Name == "" && strings.EqualFold(strings.ReplaceAll(f.Key, "_", ""), strings.ReplaceAll(key, "_", "")) {
			f.Key = key
			return f, true
		}
	}
	return schema.Field{}, false
}
