package decode

import (
	"encoding/json"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// Any decodes into an empty interface.
func (d *Decoder) Any(i int, p *any) int {
	if *p != nil {
		return d.decodeInterface(i, reflect.ValueOf(p).Elem())
	}
	if i = d.skipOneSpace(i); d.isNull(i) {
		return i + len("null")
	}
	*p, i = d.value(i)
	return i
}

// noElements has no capacity, so every empty array can share it.
var noElements any = []any{}

// value decodes whatever is at i into the types that JSON itself suggests.
func (d *Decoder) value(i int) (any, int) {
	i = d.skipOneSpace(i)
	switch d.at(i) {
	case '"':
		if d.flags&DontCopyString != 0 {
			return d.uncopiedString(i)
		}
		return d.boxString(d.text.Unquote(i))
	case '{':
		return d.object(i)
	case '[':
		return d.array(i)
	case 't':
		if d.text.Bytes.Has8(i, "true") {
			return true, i + len("true")
		}
	case 'f':
		if d.text.Bytes.Has8(i, "false") {
			return false, i + len("false")
		}
	case 'n':
		if d.isNull(i) {
			return nil, i + len("null")
		}
	case ' ', '\t', '\n', '\r':
		return d.value(d.text.SkipSpace(i))
	default:
		f, end := num.ParseFloat(d.text.Bytes, i)
		if end == 0 || d.flags&NumberFlags != 0 {
			return d.anyNumber(i)
		}
		at := d.allocAligned(end, 8)
		return d.chunk.bytes.BoxFloat(at, f), end
	}
	return nil, d.fail()
}

func (d *Decoder) uncopiedString(i int) (any, int) {
	var s string
	i = d.slowString(i, &s, d.flags)
	return s, i
}

// boxString takes the results of unquoting.
func (d *Decoder) boxString(s []byte, end int) (any, int) {
	switch {
	case end == 0:
		return nil, d.fail()
	case len(s) == 0 || !mem.Aliases:
		return string(s), end
	case len(s) > maxSmall-stringHeader:
		return mem.View(append(make([]byte, stringHeader, stringHeader+len(s)), s...)).BoxString(0, len(s)), end
	}
	at := d.allocAligned(end, stringHeader+len(s))
	d.copyToChunk(at+stringHeader, s)
	return d.chunk.bytes.BoxString(at, len(s)), end
}

// anyNumber decodes a number as the first type that the flags allow and that it fits.
func (d *Decoder) anyNumber(i int) (any, int) {
	_, text := d.numberText(i)
	if text == "" {
		return nil, d.fail()
	}
	end := i + len(text)
	if d.flags&(UseInt64|UseUint64|UseBigInt) != 0 && !strings.ContainsAny(text, ".eE") {
		if n := parseInteger(text, d.flags); n != nil {
			return n, end
		}
	}
	if d.flags&UseNumber != 0 {
		return json.Number(d.keepText(i, len(text), DontCopyNumber)), end
	}
	f, err := strconv.ParseFloat(text, 64)
	if err == nil {
		return f, end
	}
	if d.reject(i, dialect.HugeNumber, (*float64)(nil)); dialect.ClearsInterfaces {
		return 0.0, end
	}
	return nil, end
}

// maxBigDigits bounds UseBigInt, since converting decimal digits takes more than linear time.
const maxBigDigits = 10000

func parseInteger(text string, flags Flags) any {
	if flags&UseUint64 != 0 && text[0] != '-' {
		if n, err := strconv.ParseUint(text, 10, 64); err == nil {
			return n
		}
	}
	if flags&UseInt64 != 0 {
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			return n
		}
	}
	if flags&UseBigInt != 0 && len(text) <= maxBigDigits {
		n, _ := new(big.Int).SetString(text, 10)
		return n
	}
	return nil
}

// push appends to a stack, doubling it so that growth leaves little garbage.
func push[E any](stack *[]E, e E) {
	if len(*stack) == cap(*stack) {
		*stack = slices.Grow(*stack, len(*stack)+32)
	}
	*stack = append(*stack, e)
}

// pop cuts a stack down to n, leaving no pointers behind, and gives up the room of a large value.
func pop[E any](stack *[]E, n int) {
	const large = 1 << 14
	if cap(*stack) > large && len(*stack) > 2*n+large/2 {
		*stack = slices.Clone((*stack)[:n])
		return
	}
	clear((*stack)[n:])
	*stack = (*stack)[:n]
}

func (d *Decoder) array(i int) (any, int) {
	i, found := d.open(i, '[', nil)
	if found != nonEmpty {
		return noElements, i
	}
	base := len(d.scratch.values)
	for more := true; more; {
		var v any
		v, i = d.value(i)
		if push(&d.scratch.values, v); d.at(i) == ',' {
			i = d.skipShortSpace(i + 1)
		} else {
			i, more = d.more(i, ']')
		}
	}
	result := boxArray(d.scratch.values[base:])
	pop(&d.scratch.values, base)
	return result, i
}

// boxArray returns a copy of values as an interface. A short one shares an allocation with its header.
func boxArray(values []any) any {
	switch len(values) {
	case 1:
		box := &struct {
			header   []any
			elements [1]any
		}{elements: [1]any(values)}
		box.header = box.elements[:]
		return mem.BoxSlice(&box.header)
	case 2:
		box := &struct {
			header   []any
			elements [2]any
		}{elements: [2]any(values)}
		box.header = box.elements[:]
		return mem.BoxSlice(&box.header)
	}
	result := make([]any, len(values))
	copy(result, values)
	return result
}

func (d *Decoder) object(i int) (any, int) {
	i, found := d.open(i, '{', nil)
	// The first members wait on the goroutine's stack, which is cheaper to write to.
	var first [8]entry[string, any]
	n, base := 0, len(d.scratch.members)
	for more := found == nonEmpty; more; n++ {
		if d.at(i) != '"' {
			if i = d.text.SkipSpace(i); d.at(i) != '"' {
				i = d.fail()
				break
			}
		}
		var m entry[string, any]
		if i = d.String(i, &m.key); d.at(i) == ':' {
			i++
		} else {
			i = d.colon(i)
		}
		if m.value, i = d.value(i); n < len(first) {
			first[n] = m
		} else {
			push(&d.scratch.members, m)
		}
		if d.at(i) == ',' {
			i = d.skipShortSpace(i + 1)
		} else {
			i, more = d.more(i, '}')
		}
	}
	result := make(map[string]any, min(n, maxPresize))
	if insert(result, first[:min(n, len(first))]); n > len(first) {
		insert(result, d.scratch.members[base:])
		pop(&d.scratch.members, base)
	}
	if len(result) != n {
		d.strict.maybeDuplicate = d.strict.maybeDuplicate || d.flags&RejectDuplicateKeys != 0
		if isSparse(len(result), n) {
			return compacted(reflect.ValueOf(result)).Interface(), i
		}
	}
	return result, i
}

// decodeInterface decodes into v, an interface of any type: through the pointer that
// it holds if there is one, and otherwise by replacing its content.
func (d *Decoder) decodeInterface(i int, v reflect.Value) int {
	start := d.text.SkipSpace(i)
	i, isNull := d.Null(start)
	if p := v.Elem(); p.Kind() == reflect.Pointer && !p.IsNil() && (!isNull || p.Elem().Kind() == reflect.Pointer) && !d.isPointerCycle(start, v) {
		return d.decodeThrough(start, p.Interface())
	}
	if isNull || dialect.ClearsInterfaces {
		v.SetZero()
	}
	if isNull {
		return i
	}
	if v.NumMethod() > 0 {
		if startsNumber(d.at(i)) && !dialect.ClearsInterfaces {
			d.value(i) // a number out of range is reported first
		}
		return d.reject(i, dialect.NilInterface, v.Addr().Interface())
	}
	content, i := d.value(i)
	if content != nil {
		v.Set(reflect.ValueOf(content))
	}
	return i
}

// decodeThrough decodes the value that starts at i through a pointer that no declared type shows.
func (d *Decoder) decodeThrough(i int, pointer any) int {
	d.errs.interfacePointers = append(d.errs.interfacePointers, interfacePointer{offset: i, typ: reflect.TypeOf(pointer), depthLeft: d.depthLeft})
	i = d.engine.destinationFor(pointer).decodeFunc(d, plainVariant)(d, i, mem.Target(pointer))
	d.errs.interfacePointers = d.errs.interfacePointers[:len(d.errs.interfacePointers)-1]
	return i
}

// isPointerCycle reports whether following the pointer in v, for the value at start, would never end.
func (d *Decoder) isPointerCycle(start int, v reflect.Value) bool {
	const patience = scan.MaxDepth / 10
	n := len(d.errs.interfacePointers)
	return v.Elem().Type() == v.Addr().Type() && v.Elem().Pointer() == v.Addr().Pointer() ||
		n >= patience && d.errs.interfacePointers[n-patience].offset == start
}
