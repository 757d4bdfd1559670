package encode

import (
	"encoding"
	"encoding/binary"
	"errors"
	"math/bits"
	"reflect"
	"slices"
	"strconv"
	"strings"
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

	// A nested map may move the stacks, but the slices taken here stay as they are.
	plain, shapely := any(map[K]V(m)).(map[string]V)
	shapely = shapely && len(m) <= maxShapeKeys && e.flags&SortMapKeys != 0
	var known *shape
	if shapely {
		known = recall(e, plain, stack)
	}
	if known != nil {
		i = writeShaped(e, i, known, (*stack)[base:], value)
	} else {
		at := e.beginKeys(len(m))
		for k, v := range m {
			e.names, *stack = append(e.names, key(e, k, (*M)(nil))), append(*stack, v)
		}
		names, values, order, separator := e.names[at.names:], (*stack)[base:], e.sortKeys(at), byte('{')
		if shapely {
			e.remember(names, order)
		}
		for _, n := range order {
			i = e.Byte(e.text(e.Byte(e.Room(i), separator), names[n]), ':')
			i, separator = value(e, i, &values[n]), ','
		}
		e.endKeys(at)
	}
	clear((*stack)[base:])
	*stack = (*stack)[:base]
	e.leave()
	return e.Byte(e.Room(i), '}')
}

// keyMark is the height of the encoder's stacks before a map's keys were pushed.
type keyMark struct{ names, scratch int }

func (e *Encoder) beginKeys(n int) keyMark {
	if len(e.names)+n > cap(e.names) {
		e.names = slices.Grow(e.names, n)
	}
	return keyMark{len(e.names), len(e.scratch)}
}

func (e *Encoder) endKeys(at keyMark) {
	clear(e.names[at.names:])
	e.names, e.scratch = e.names[:at.names], e.scratch[:at.scratch]
}

// sortKeys returns the positions of the names pushed since at, in the order to write them.
//
// It sorts integers, not strings: each holds a name's first bytes, above its
// position. Names that tie are then sorted in the same way by their next bytes.
func (e *Encoder) sortKeys(at keyMark) []uint64 {
	names := e.names[at.names:]
	if cap(e.order) < len(e.names) {
		e.order = make([]uint64, cap(e.names)) // enclosing maps keep the old one
	}
	order := e.order[at.names:len(e.names)]
	for n := range order {
		order[n] = uint64(n)
	}
	if len(names) > 1 && e.flags&SortMapKeys != 0 {
		sortNames(order, names, 0, uint64(1)<<bits.Len(uint(len(names)))-1)
	}
	return order
}

// sortNames sorts positions in names, which agree on their first skip bytes.
func sortNames(order []uint64, names []string, skip int, positionMask uint64) {
	for n, position := range order {
		order[n] = leadingBytes(names[position], skip)&^positionMask | position
	}
	slices.Sort(order)
	whole := bits.LeadingZeros64(positionMask) / 8
	for start, end := 0, 0; start < len(order); start = end {
		lead := order[start] &^ positionMask
		for ; end < len(order) && order[end]&^positionMask == lead; end++ {
			order[end] &= positionMask
		}
		switch ties := order[start:end]; {
		case len(ties) < 2:
		case skip < 64:
			sortNames(ties, names, skip+whole, positionMask)
		default:
			slices.SortFunc(ties, func(a, b uint64) int { return strings.Compare(names[a], names[b]) })
		}
	}
}

// leadingBytes returns the eight bytes of s from skip on, padded with zeros, as a big-endian number.
func leadingBytes(s string, skip int) uint64 {
	if len(s) >= skip+8 {
		return binary.BigEndian.Uint64(mem.ReadOnly(s)[skip:])
	}
	var w uint64
	for i := skip; i < len(s); i++ {
		w |= uint64(s[i]) << ((56 - 8*(i-skip)) & 63)
	}
	return w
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
