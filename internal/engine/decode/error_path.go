package decode

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// toError builds the error that encoding/json would return.
func (f *pendingError) toError(d *Decoder, root *root) error {
	text := d.text.Bytes.Slice(0, d.text.Len)
	if e := f.input; e != nil {
		e.End = valueEnd(text)
		if e.Kind == InvalidValue {
			e.Pointer = scan.Pointer(f.pathIn(text, nil))
		}
		if f.earlier != nil {
			e.Err = fmt.Errorf("%w, after: %w", e.Err, f.earlier.toError(d, root))
		}
		return e.public()
	}
	if f.Problem == dialect.Verbatim {
		return f.Cause
	}
	if f.NeedsLocation() {
		f.locate(d, root, true)
	}
	err := f.ToError()
	if f.Problem == dialect.FromHook {
		err = f.relocate(err, text[f.Start:f.End])
	}
	if f.isUsers() && d.engine.placer == nil { // The error of a Codec has its place in it.
		noteSpan(err, Span{f.Start, f.End, valueEnd(text)})
		noteOrigin(err, text, f.Start, f.End)
	}
	return err
}

// pathIn returns the steps to the value of f. It may use the memory of buffer.
func (f *pendingError) pathIn(text []byte, buffer []scan.Step) []scan.Step {
	if f.path != nil {
		return f.path
	}
	return scan.AppendPath(buffer, text, f.Start)
}

// locate completes f. It finds the path to the recorded offset in the text, and follows that path through the types.
func (f *pendingError) locate(d *Decoder, root *root, namesEmbedded bool) {
	text := d.text.Bytes.Slice(0, d.text.Len)
	switch value := text[f.Start:f.End]; {
	case f.Problem.IsAboutContent(d.rules()):
		f.Text, _ = scan.UnquoteString(value)
	case f.Problem == dialect.WrongKind: // Only the first byte matters, and the value may be huge.
		f.Text = string(value[:min(1, len(value))])
	default:
		f.Text = string(value)
	}
	f.Location.Root, f.Declared = root.pointer.Elem(), root.pointer
	var steps [8]scan.Step
	start, w := d.text.SkipSpace(0), typeWalk{pendingError: f, at: linkedType(&root.errorType, func() typeKey { return root.key }), namesEmbedded: namesEmbedded}
	path := f.pathIn(text, steps[:0])
	for _, step := range path {
		if dialect.PathsFollowInput && (step.Start != 0 || f.Problem != dialect.NilInterface) { // such a key is refused unread
			f.Location.Keys = append(slices.Grow(f.Location.Keys, len(path)-len(f.Location.Keys)), step.String())
		}
		w.passInterfaces(root, start)
		w.enter(step)
		start = step.Start
	}
	w.passInterfaces(root, start)
	switch {
	case w.at == nil || f.Type == nil:
		f.Declared = f.Type
	case w.at.key.Type().Kind() == f.Type.Kind() && f.Problem != dialect.BadType && f.Problem != dialect.NilEmbedded:
		f.Type = w.at.key.Type()
	}
}

// typeWalk follows the types along the path to an error, by the rules that decoded them.
type typeWalk struct {
	*pendingError
	// at is the type of the current value, or nil if that is not known.
	at *pathType
	// namesEmbedded says that the path has the embedded structs on the way to a field.
	namesEmbedded bool
}

// passInterfaces goes on to the pointer that an interface has held for the value at start. It uses up the interfacePointers as far as there.
func (w *typeWalk) passInterfaces(root *root, start int) {
	for ; len(w.interfacePointers) > 0 && w.interfacePointers[0].offset <= start; w.interfacePointers = w.interfacePointers[1:] {
		w.at = pathTypeOf(root.key.WithRootOptions(w.interfacePointers[0].typ, 0))
	}
	if w.at != nil && w.at.key.Type().Kind() == reflect.Pointer { // It leads only to more pointers.
		w.at = nil
	}
}

// enter takes a step into the current value.
func (w *typeWalk) enter(step scan.Step) {
	t := w.at
	if t == nil {
		return
	}
	switch kind := t.key.Type().Kind(); {
	case kind == reflect.Map && step.Start == 0: // the error is in the key
		w.at = linkedType(&t.mapKey, func() typeKey { return typeinfo.KeyOf(t.key.SchemaType().Key(), 0) })
	case kind == reflect.Slice, kind == reflect.Array, kind == reflect.Map:
		w.at = linkedType(&t.elem, func() typeKey { return t.key.Elem(0) })
	case kind == reflect.Struct:
		w.enterStruct(step)
	default:
		w.at = nil
	}
	if w.Declared = t.key.Type(); w.at != nil {
		w.Declared = w.at.declared
	}
}

func (w *typeWalk) enterStruct(step scan.Step) {
	t, typ := w.at, w.at.key.Type()
	switch n := t.fieldFor(step.String()); {
	case n >= 0 && t.members.Fields[n].Index != nil:
		field := &t.members.Fields[n]
		if w.Location.Struct = typ; w.Location.Fields == nil {
			w.Location.Fields = w.shortPath[:0]
		}
		for depth := 1; w.namesEmbedded && depth < len(field.Index); depth++ {
			w.Location.Fields = append(w.Location.Fields, typ.FieldByIndex(field.Index[:depth]).Name)
		}
		w.Location.Fields = append(w.Location.Fields, field.Key)
		w.at = linkedType(&t.fields[n], func() typeKey { return typeinfo.KeyOf(field.Type, 0) })
	case t.members.Unknown == schema.InFallback:
		w.at = pathTypeOf(t.key.WithRootOptions(schema.Indirect(typ.FieldByIndex(t.members.UnknownIndex).Type), 0))
		w.enter(step)
	default:
		w.at = nil
	}
}
