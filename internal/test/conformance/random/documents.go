package random

import (
	"bytes"
	"encoding"
	"encoding/base64"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"time"
)

// JSON returns a valid document of no particular shape.
func (s Source) JSON() []byte {
	w := writer{Source: s, budget: Pick(s, 2, 8, 30), spaced: s.OneIn(3)}
	w.space()
	w.anything()
	w.space()
	return w.out
}

// Document returns valid JSON that suits target, whose interfaces it
// looks into. Each document departs from the expected in a few ways, or none.
func (s Source) Document(target reflect.Value) []byte {
	return s.RenamedDocument(target, func(name string) string { return name })
}

// RenamedDocument is like [Source.Document], with keyOf for the fields whose tags name no key.
func (s Source) RenamedDocument(target reflect.Value, keyOf func(name string) string) []byte {
	w := writer{Source: s, budget: Pick(s, 10, 40, 40, 200), keyOf: keyOf}
	if !s.OneIn(5) {
		for _, departure := range []*bool{
			&w.spaced, &w.reordered, &w.recased, &w.escaped, &w.duplicated, &w.sparse, &w.extended, &w.mismatched, &w.nulled,
		} {
			*departure = s.OneIn(3)
		}
	}
	w.space()
	w.value(target)
	w.space()
	if !w.spaced && s.OneIn(6) {
		var indented bytes.Buffer
		if json.Indent(&indented, w.out, "", Pick(s, "\t", "  ", "    ")) == nil {
			return indented.Bytes()
		}
	}
	return w.out
}

var junk = []string{
	"{", "}", "[", "]", ",", ":", `"`, `\`, " ", "\n", "\x00", "\x1f", "\v", "\f", "\xff", "é", "\ufeff", "\u00a0", "'", "/",
	"-", "+", ".", "e", "0", "1", "x", "null", "nul", "tru", "False", `\u`, `\u12`, `\ud800`, `\x`, ",,", "{}", `"":`,
}

// Damage returns a copy of doc with a few random edits, which nearly always break its syntax.
func (s Source) Damage(doc []byte) []byte {
	doc = slices.Clone(doc)
	for range Pick(s, 1, 1, 1, 2, 3) {
		at := s.IntN(len(doc) + 1)
		if next := bytes.IndexAny(doc[at:], `{}[],:"`); next >= 0 && s.OneIn(2) {
			at += next
		}
		end := min(len(doc), at+1)
		switch s.IntN(7) {
		case 0:
			doc = doc[:at]
		case 1:
			doc = slices.Delete(doc, at, end)
		case 2:
			doc = append(doc, Pick(s, junk...)...)
		case 3:
			doc = slices.Replace(doc, at, end, byte(s.Uint32()))
		case 4:
			doc = slices.Replace(doc, at, end, []byte(Pick(s, junk...))...)
		default:
			doc = slices.Insert(doc, at, []byte(Pick(s, junk...))...)
		}
	}
	return doc
}

type writer struct {
	Source
	out    []byte
	budget int // how many more elements may be written
	keyOf  func(name string) string

	spaced     bool // white space between tokens
	reordered  bool // members out of order
	recased    bool // names that match only by folding
	escaped    bool // needless escapes
	duplicated bool // members given twice
	sparse     bool // members left out
	extended   bool // unknown members
	mismatched bool // values of the wrong type
	nulled     bool // null in place of values
}

func (w *writer) write(text string) { w.out = append(w.out, text...) }

func (w *writer) quote(text string) {
	w.write(`"` + w.escape(text, w.escaped && w.OneIn(3)) + `"`)
}

func (w *writer) space() {
	if w.spaced && w.OneIn(2) {
		w.write(w.draw(Pick(w.Source, " ", " \t\r\n"), 1+w.length(70)))
	}
}

// count draws the length of an array or object from the budget.
func (w *writer) count(most int) int {
	n := min(w.length(most), max(w.budget, 0))
	w.budget -= n
	return n
}

func (w *writer) sequence(open string, n int, item func(i int), closing string) {
	w.write(open)
	w.space()
	for i := range n {
		if i > 0 {
			w.write(",")
			w.space()
		}
		item(i)
		w.space()
	}
	w.write(closing)
}

func (w *writer) key(name string) {
	w.quote(name)
	w.space()
	w.write(":")
	w.space()
}

func (w *writer) anything() {
	switch w.IntN(8) {
	case 0:
		w.write(Pick(w.Source, "null", "true", "false"))
	case 1:
		w.write(w.NumberLiteral())
	case 2:
		w.write(strconv.Itoa(w.IntN(300)))
	case 3, 4:
		w.write(w.StringLiteral())
	case 5:
		w.sequence("[", w.count(30), func(int) { w.anything() }, "]")
	default:
		w.sequence("{", w.count(20), func(int) {
			w.key(w.Text())
			w.anything()
		}, "}")
	}
}

func (w *writer) value(v reflect.Value) {
	t := v.Type()
	switch {
	case w.nulled && w.OneIn(6):
		w.write("null")
	case w.mismatched && w.OneIn(6):
		w.anything()
	case t == reflect.TypeFor[time.Time]() && w.OneIn(3):
		w.quote(Pick(w.Source, nearTimes...))
	case t == reflect.TypeFor[time.Time]():
		w.quote(w.time(false).Format(time.RFC3339Nano))
	case t == reflect.TypeFor[json.Number]():
		if w.OneIn(3) {
			w.quote(w.scalarText(reflect.TypeFor[float64]()))
		} else {
			w.write(w.NumberLiteral())
		}
	case (decodesItself(t) || w.OneIn(12)) && !w.OneIn(4) && w.encoded(t):
	default:
		w.valueOfKind(v)
	}
}

func decodesItself(t reflect.Type) bool {
	pointer := reflect.PointerTo(t)
	return pointer.Implements(reflect.TypeFor[json.Unmarshaler]()) || pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// encoded writes what encoding/json makes of a random value, if it can.
func (w *writer) encoded(t reflect.Type) bool {
	text := w.encode(t)
	w.budget -= len(text) / 16
	w.out = append(w.out, text...)
	return text != nil
}

func (w *writer) encode(t reflect.Type) []byte {
	defer func() { _ = recover() }() // A method promoted through a nil pointer panics.
	pointer, _ := w.Value(t)
	text, err := json.Marshal(pointer.Interface())
	if err != nil {
		return nil
	}
	return text
}

func (w *writer) valueOfKind(v reflect.Value) {
	switch t := v.Type(); t.Kind() {
	case reflect.Pointer, reflect.Interface:
		w.referent(v)
	case reflect.Struct:
		w.object(v)
	case reflect.Map:
		w.sequence("{", w.count(20), func(int) {
			w.key(w.mapKey(t.Key()))
			w.value(reflect.Zero(t.Elem()))
		}, "}")
	case reflect.Slice, reflect.Array:
		w.array(v)
	default:
		w.write(w.scalar(t))
	}
}

func (w *writer) referent(v reflect.Value) {
	w.budget--
	switch {
	case !v.IsNil():
		w.value(v.Elem())
	case v.Kind() == reflect.Interface:
		w.anything()
	case w.budget > 0:
		w.value(reflect.Zero(v.Type().Elem()))
	default:
		w.write("null")
	}
}

func (w *writer) array(v reflect.Value) {
	element := v.Type().Elem()
	if element.Kind() == reflect.Uint8 && v.Kind() == reflect.Slice && !w.OneIn(4) {
		text := base64.StdEncoding.EncodeToString([]byte(w.Text()))
		if w.OneIn(5) {
			at := w.IntN(len(text) + 1)
			text = text[:at] + Pick(w.Source, "\n", "\r\n", " ", "=", "-", "A") + Pick(w.Source, text[at:], "")
		}
		w.quote(text)
		return
	}
	n := v.Len()
	if v.Kind() == reflect.Slice || w.OneIn(3) {
		n = w.count(70)
	}
	w.sequence("[", n, func(i int) {
		if i < v.Len() {
			w.value(v.Index(i))
		} else {
			w.value(reflect.Zero(element))
		}
	}, "]")
}

// scalar returns a literal that usually fits t.
func (w *writer) scalar(t reflect.Type) string {
	switch v := reflect.New(t).Elem(); {
	case t.Kind() == reflect.Bool:
		return Pick(w.Source, "true", "false")
	case t.Kind() == reflect.String:
		return w.StringLiteral()
	case v.CanFloat() && w.OneIn(2):
		return strconv.FormatFloat(w.Float(t.Bits()), 'g', -1, t.Bits())
	case v.CanInt() && !w.OneIn(12):
		v.SetInt(int64(w.Bits()))
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint() && !w.OneIn(12):
		v.SetUint(w.Bits())
		return strconv.FormatUint(v.Uint(), 10)
	}
	return w.NumberLiteral()
}

// scalarText returns what to put in quotes for a map key or the string option.
func (w *writer) scalarText(t reflect.Type) string {
	switch w.IntN(12) {
	case 0:
		return w.NearNumber()
	case 1:
		return string(w.Damage([]byte(w.scalar(t))))
	}
	return w.scalar(t)
}

func (w *writer) mapKey(t reflect.Type) string {
	var text string
	switch {
	case decodesItself(t) && !w.OneIn(4) && json.Unmarshal(w.encode(t), &text) == nil:
		return text
	case t.Kind() == reflect.String || w.mismatched && w.OneIn(6):
		return w.Text()
	}
	return w.scalarText(t)
}
