package encode

import (
	"encoding"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// anyMap encodes the kind of map that JSON itself suggests, with no reflection.
func (e *Encoder) anyMap(i int, m map[string]any, value func(*Encoder, int, *any) int) int {
	n := len(m)
	if n == 0 {
		return e.noEntries(i, m == nil)
	}
	if e.level++; e.level > shallow {
		e.enter(i, m)
	}
	stack, ok := e.shelves.Get(mem.TypeID((*any)(nil))).(*[]any)
	if !ok {
		stack = new([]any)
		e.shelves.Add(mem.TypeID((*any)(nil)), stack)
	}
	base := len(*stack)
	if room := cap(*stack); room < base+n {
		*stack = slices.Grow(*stack, n)
		e.shelves.Size += (cap(*stack) - room) * mem.SizeOf[any]()
	}
	*stack = (*stack)[:base+n]
	values := (*stack)[base:]

	var known *shape
	recent := e.shapesFor(n)
	if recent != nil {
		known = recent.recall(n, func(names []string) bool { return mem.MapOps(mem.Lookup, &m, names, values) == 0 })
	}
	if known != nil {
		i = e.writeShaped(i, known, mem.List(values), mem.SizeOf[any](), mem.Typed[*Encoder](value))
	} else {
		at := e.beginKeys(n)
		e.names = e.names[:at.names+n]
		mem.MapOps(mem.Collect, &m, e.names[at.names:], values)
		i = e.writeEntries(i, at, recent, mem.List(values), mem.SizeOf[any](), mem.Typed[*Encoder](value), '{')
	}
	clear((*stack)[base:])
	*stack = (*stack)[:base]
	e.leave()
	return e.Byte(e.Reserve(i), '}')
}

// namedKey returns a key of a named string type. Its methods are never called, but
// having any changes how invalid UTF-8 sorts.
func namedKey(key string, m any) string {
	if !dialect.SortsRepairedKeys || utf8.ValidString(key) {
		return key
	}
	if methods := schema.MethodsOf(reflect.PointerTo(reflect.TypeOf(m).Elem().Key())); methods&^(schema.Wire|schema.IsZero) == 0 {
		return key
	}
	return repaired(key)
}

// repaired returns s with U+FFFD for each byte that is not UTF-8.
func repaired(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	return string([]rune(s))
}

func (e *Encoder) intKey(key int64) string { return e.keepKey(strconv.AppendInt(e.scratch, key, 10)) }

func (e *Encoder) uintKey(key uint64) string {
	return e.keepKey(strconv.AppendUint(e.scratch, key, 10))
}

// keepKey takes the scratch with one more key appended, and returns that key.
func (e *Encoder) keepKey(extended []byte) string {
	key := mem.String(extended[len(e.scratch):])
	e.scratch = extended
	return key
}

// textKey calls MarshalText, or AppendText where encoding/json prefers that. An error names the map type that m points to.
func (e *Encoder) textKey(key, m any) string {
	var text []byte
	var err error
	method := "MarshalText"
	if appender, ok := key.(encoding.TextAppender); ok && dialect.CallsAppendText {
		method = "AppendText"
		text, err = appender.AppendText(nil)
	} else if marshaler, ok := key.(encoding.TextMarshaler); ok {
		text, err = marshaler.MarshalText()
	} else {
		err = errNilKey
	}
	if err != nil {
		e.fail(dialect.KeyError(reflect.TypeOf(m), reflect.TypeOf(key), method, err))
	}
	if dialect.SortsRepairedKeys && !utf8.Valid(text) {
		return repaired(string(text))
	}
	return e.keepKey(append(e.scratch, text...))
}

var errNilKey = errors.New("the key is a nil interface")
