package decode

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// toError builds the error that encoding/json would return, for a call that decoded into a pointer of type root.
func (f *pendingError) toError(d *Decoder, root reflect.Type, tk typeKey) error {
	text := d.text.Bytes.Slice(0, d.text.Len)
	if e := f.input; e != nil {
		e.End = valueEnd(text)
		if e.Kind == InvalidValue {
			e.Pointer = scan.PointerTo(text, e.Offset)
		}
		if f.earlier != nil {
			e.Err = fmt.Errorf("%w, after: %w", e.Err, f.earlier.toError(d, root, tk))
		}
		return e.public()
	}
	if f.Problem == dialect.Verbatim {
		return f.Cause
	}
	f.locate(d, root, tk, true)
	err := f.ToError()
	if f.Problem == dialect.FromHook {
		err = f.relocate(err, text[f.Start:f.End])
	}
	if f.Problem == dialect.FromHook || f.Problem == dialect.FromMethod {
		noteSpan(err, Span{f.Start, f.End, valueEnd(text)})
		noteOrigin(err, text, f.Start, f.End)
	}
	return err
}

// locate completes f. It finds the path to the recorded offset in the text, and follows that path through the types.
func (f *pendingError) locate(d *Decoder, root reflect.Type, tk typeKey, namesEmbedded bool) {
	text := d.text.Bytes.Slice(0, d.text.Len)
	value := text[f.Start:f.End]
	if f.Problem.IsAboutContent(d.rules()) {
		f.Text, _ = scan.UnquoteString(value)
	} else {
		f.Text = string(value)
	}
	f.Location.Root, f.Declared = root.Elem(), root
	start, w := d.text.SkipSpace(0), typeWalk{pendingError: f, at: tk, known: true, namesEmbedded: namesEmbedded}
	for _, step := range scan.PathTo(text, f.Start) {
		if step.Start != 0 || f.Problem != dialect.NilInterface { // such a key is refused unread
			f.Location.Keys = append(f.Location.Keys, step.String())
		}
		w.resolve(start)
		w.enter(step)
		start = step.Start
	}
	w.resolve(start)
	switch found := w.at.Type(); {
	case !w.known || f.Type == nil:
		f.Declared = f.Type
	case found.Kind() == f.Type.Kind() && f.Problem != dialect.BadType && f.Problem != dialect.NilEmbedded:
		f.Type = found
	}
}

// typeWalk follows the types along the path to an error, by the rules that decoded them.
type typeWalk struct {
	*pendingError
	// at is the type of the current value, if known is set.
	at    typeKey
	known bool
	// namesEmbedded says that the path has the embedded structs on the way to a field.
	namesEmbedded bool
}

// resolve goes from the declared type of the value at start to the type that decoded it: through pointers,
// through interfaces that held one, and into generated code. It uses up the interfacePointers as far as there.
func (w *typeWalk) resolve(start int) {
	for ; len(w.interfacePointers) > 0 && w.interfacePointers[0].offset <= start; w.interfacePointers = w.interfacePointers[1:] {
		w.at, w.known = w.at.WithRootOptions(w.interfacePointers[0].typ, 0), true
	}
	w.known = w.known && !pointsForever(w.at.Type())
	for steps := 0; w.known && steps < scan.MaxDepth; steps++ {
		var shape schema.Shape
		switch w.at, shape = w.at.Resolve(schema.Decoding); {
		case w.at.Type().Kind() == reflect.Pointer:
			w.at = w.at.Elem(0)
		case schema.IsOptional(w.at.Type()), shape.Form == schema.Wrapper:
			w.at = w.at.Field(0, 0)
		default:
			return
		}
	}
}

// enter takes a step into the current value.
func (w *typeWalk) enter(step scan.Step) {
	if !w.known {
		return
	}
	switch kind := w.at.Type().Kind(); {
	case kind == reflect.Map && step.Start == 0: // the error is in the key
		w.at = typeinfo.KeyOf(w.at.SchemaType().Key(), 0)
	case kind == reflect.Slice, kind == reflect.Array, kind == reflect.Map:
		w.at = w.at.Elem(0)
	case kind == reflect.Struct:
		w.enterStruct(step)
	default:
		w.known = false
	}
	w.Declared = w.at.Type()
}

// membersAt caches the members of a struct, which saves most of the cost of an error. That matters
// because many UnmarshalJSON methods try one type, and then another.
func membersAt(tk typeKey) *schema.Members {
	cache := &EngineOf(tk.Root()).members
	known, ok := cache.Load(tk)
	if !ok {
		known, _ = cache.LoadOrStore(tk, new(tk.Members()))
	}
	return known.(*schema.Members)
}

func (w *typeWalk) enterStruct(step scan.Step) {
	t, members := w.at.Type(), membersAt(w.at)
	field, ok := fieldFor(members, step.String())
	switch {
	case ok && field.Index != nil:
		w.Location.Struct = t
		for depth := 1; w.namesEmbedded && depth < len(field.Index); depth++ {
			w.Location.Fields = append(w.Location.Fields, t.FieldByIndex(field.Index[:depth]).Name)
		}
		w.Location.Fields = append(w.Location.Fields, field.Key)
		w.at = typeinfo.KeyOf(field.Type, 0)
	case members.Unknown == schema.InFallback:
		w.at = w.at.WithRootOptions(schema.Indirect(t.FieldByIndex(members.UnknownIndex).Type), 0)
		w.enter(step)
	default:
		w.known = false
	}
}

// fieldFor finds the field that took key.
func fieldFor(members *schema.Members, key string) (schema.Field, bool) {
	fields := members.Fields
	if i := slices.IndexFunc(fields, func(f schema.Field) bool { return f.Key == key }); i >= 0 {
		return fields[i], true
	}
	for _, i := range members.FoldOrder() {
		if strings.EqualFold(fields[i].Key, key) {
			return fields[i], true
		}
	}
	return schema.Field{}, false
}
