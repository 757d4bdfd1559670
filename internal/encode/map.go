package encode

import (
	"encoding"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// KeyFunc returns the text of a key. An error names the map type that m points to.
type KeyFunc[K any] = func(e *Encoder, key K, m any) string

// Map encodes a map as an object, or null.
func Map[M ~map[K]V, K comparable, V any](e *Encoder, i int, m M, key KeyFunc[K], value Func[V]) int {
	if len(m) == 0 {
		return e.noEntries(i, m == nil)
	}
	if e.level++; e.level > shallow {
		e.enter(i, m)
	}
	stack, ok := e.shelves.Get(mem.TypeID((*V)(nil))).(*[]V)
	if !ok {
		stack = new([]V)
		e.shelves.Add(mem.TypeID((*V)(nil)), stack)
	}
	base := len(*stack)
	if room := cap(*stack); room < base+len(m) {
		*stack = slices.Grow(*stack, len(m))
		e.shelves.Size += (cap(*stack) - room) * mem.SizeOf[V]()
	}

	*stack = (*stack)[:base+len(m)]
	values := (*stack)[base:]

	plain, hasStringKeys := any(map[K]V(m)).(map[string]V)
	var recent *recentShapes
	var known *shape
	if hasStringKeys {
		recent = e.shapesFor(len(m))
	}
	if recent != nil {
		known = recent.recall(len(m), func(names []string) bool { return mem.Entries(mem.Fetch, &plain, names, values) == 0 })
	}
	if known != nil {
		i = e.writeShaped(i, known, mem.List(values), mem.SizeOf[V](), mem.Typed[*Encoder](value))
	} else {
		at := e.beginKeys(len(m))
		if hasStringKeys {
			e.names = e.names[:at.names+len(m)]
			mem.Entries(mem.Gather, &plain, e.names[at.names:], values)
		} else {
			for k, v := range m {
				values[len(e.names)-at.names] = v
				e.names = append(e.names, key(e, k, (*M)(nil)))
			}
		}
		i = e.writeEntries(i, at, recent, mem.List(values), mem.SizeOf[V](), mem.Typed[*Encoder](value), '{')
	}
	clear((*stack)[base:])
	*stack = (*stack)[:base]
	e.leave()
	return e.Byte(e.Room(i), '}')
}

// StringKey returns a map key that is a string.
func StringKey[K ~string](_ *Encoder, key K, m any) string {
	if _, plain := any((*K)(nil)).(*string); plain {
		return string(key)
	}
	return namedKey(string(key), m)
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

// IntKey returns the text of a map key that is a signed integer.
func IntKey[K ~int | ~int8 | ~int16 | ~int32 | ~int64](e *Encoder, key K, _ any) string {
	return e.keepKey(strconv.AppendInt(e.scratch, int64(key), 10))
}

// UintKey returns the text of a map key that is an unsigned integer.
func UintKey[K ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr](e *Encoder, key K, _ any) string {
	return e.keepKey(strconv.AppendUint(e.scratch, uint64(key), 10))
}

// keepKey takes the scratch with one more key appended, and returns that key.
func (e *Encoder) keepKey(extended []byte) string {
	key := mem.String(extended[len(e.scratch):])
	e.scratch = extended
	return key
}

// TextKey returns the text of a map key by calling MarshalText, or AppendText where
// encoding/json prefers that.
func TextKey[K encoding.TextMarshaler](e *Encoder, key K, m any) string { return e.textKey(key, m) }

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
