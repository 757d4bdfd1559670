//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"reflect"
	"strconv"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// The standard package has two ways to fill a nil interface, which differ after an error and under
// StringifyNumbers. The typed one starts from a zero of the type that the value suggests. It is
// taken for named interfaces, and wherever names may be repeated.

func newV2InterfaceFunc(t *mem.Type, use schema.Use) Func {
	if t.Type != reflect.TypeFor[any]() || use != 0 {
		return func(d *Decoder, i int, v mem.Ref) int { return d.v2Call().decodeInterface(i, v.Value(t), use) }
	}
	return func(d *Decoder, i int, v mem.Ref) int {
		p := mem.As[any](v)
		if *p != nil {
			return d.v2Call().decodeInterface(i, v.Value(t), 0)
		}
		if i = d.skipOneSpace(i); d.isNull(i) {
			return i + len("null")
		}
		*p, i = d.v2Call().value(i)
		return i
	}
}

func (c *v2Call) isTyped() bool { return !c.strict.validator.RejectDuplicates }

// zeroFor returns the zero of the type for a value that starts with the given byte, or nil.
func zeroFor(first byte) any {
	switch {
	case first == 't', first == 'f':
		return false
	case first == '"':
		return ""
	case first == '{':
		return map[string]any(nil)
	case first == '[':
		return []any(nil)
	case startsNumber(first):
		return 0.0
	}
	return nil
}

// decodeInterface decodes into v, an interface of any type, by way of a copy of what it holds.
func (c *v2Call) decodeInterface(i int, v reflect.Value, use schema.Use) int {
	i = c.space(i)
	held, cleared := v.Elem(), v
	switch {
	case !c.options.Has(schema.LegacyMerge):
	case held.Kind() != reflect.Pointer || held.IsNil():
		v.SetZero()
		held = reflect.Value{}
	case held.Elem().Kind() == reflect.Pointer:
		cleared = held.Elem()
	}
	switch {
	case c.isNull(i):
		cleared.SetZero()
		return i + len("null")
	case c.at(i) == 'n':
		return c.syntaxError(i, byToken)
	case held.IsValid():
	case v.NumMethod() > 0:
		return c.typeErrorBefore(i, v.Type(), v2err.NilInterface)
	case zeroFor(c.at(i)) == nil, v.Type() == reflect.TypeFor[any]() && !c.isTyped():
		content, i := c.value(i)
		if content != nil {
			v.Set(reflect.ValueOf(content))
		}
		return i
	default:
		held = reflect.ValueOf(zeroFor(c.at(i)))
	}

	// No input can nest this deeply, so the interfaces and pointers lead round in a circle.
	if c.interfaceDepth > 4*scan.MaxDepth {
		return c.typeErrorBefore(i, held.Type(), v2err.Cycle)
	}
	own := reflect.New(held.Type())
	own.Elem().Set(held)
	root := c.options.roots.rootFor(own.Interface(), use)
	if c.source.reader != nil && root.reachable().hook {
		c.position.follows = true // the declared types did not show that a method may need it
	}
	c.interfaceDepth++
	i = root.decode(c.Decoder, i, mem.Target(own.Interface()))
	c.interfaceDepth--
	v.Set(own.Elem())
	return i
}

// value decodes whatever is at i into the types that JSON itself suggests.
func (c *v2Call) value(i int) (any, int) {
	d := c.Decoder
	i = d.skipOneSpace(i)
	switch d.at(i) {
	case '"':
		if s, end := c.strict.validator.Unquote(&d.text, i); end != 0 {
			return d.boxString(s, end)
		}
	case '{':
		return c.object(i)
	case '[':
		return c.array(i)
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
	case ' ', '\t', '\n', '\r', 0:
		if i = c.space(i); d.at(i) > ' ' {
			return c.value(i)
		}
	default:
		const both = schema.StringifyNumbers | schema.AllowDuplicateNames
		if f, end := num.ParseFloat(d.text.Bytes, i); end != 0 && c.options.V2Options&both != both {
			at := d.allocAligned(end, 8)
			return d.chunk.bytes.BoxFloat(at, f), end
		}
	}
	return c.unusualValue(i)
}

// unusualValue is for a number that takes more care, and for bad syntax.
func (c *v2Call) unusualValue(i int) (any, int) {
	_, text := c.numberText(i)
	switch {
	case text != "" && c.isTyped() && c.options.Has(schema.StringifyNumbers):
		return 0.0, c.typeError(i, i+len(text), reflect.TypeFor[float64](), v2err.None)
	case text != "":
		f, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return 0.0, c.typeErrorWithValue(i, i+len(text), reflect.TypeFor[float64](), strconv.ErrRange)
		}
		return f, i + len(text)
	}
	var content any
	if c.isTyped() {
		content = zeroFor(c.at(i))
	}
	if c.misplacedAt >= 0 && len(c.source.from(c.misplacedAt)) > 0 && opensBracket(c.source.from(c.misplacedAt)[0]) {
		return content, c.syntaxError(i, byToken)
	}
	return content, c.syntaxError(i, byValue)
}

func (c *v2Call) array(i int) (any, int) {
	d := c.Decoder
	i, found := c.enter(i)
	switch found {
	case empty:
		return noElements, i
	case mismatched:
		return []any(nil), i
	}
	base := len(d.scratch.values)
	for more := true; more; {
		var v any
		v, i = c.value(i)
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

// object collects members until the object ends, or has a name that is bad or repeated.
func (c *v2Call) object(i int) (any, int) {
	d := c.Decoder
	i, found := c.enter(i)
	if found == mismatched {
		return map[string]any(nil), i
	}
	// The first members wait on the goroutine's stack, which is cheaper to write to.
	var first [8]entry[string, any]
	var names scan.KeySet
	var displaced error
	n, base, more, hadError := 0, len(d.scratch.members), found == nonEmpty, c.err != nil
	for ; more; n++ {
		if d.at(i) != '"' {
			i = c.space(i)
		}
		var m entry[string, any]
		end := c.newName(i, &names, &m.key)
		if end == 0 {
			break
		}
		if c.err != nil && !hadError && !c.isTyped() { // here the last member's error wins
			displaced, c.err = c.err, nil
		}
		if i = end + 1; d.at(end) != ':' {
			i = c.colon(end)
		}
		if m.value, i = c.value(i); n < len(first) {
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
	c.strict.validator.Keys.Close(&names)
	if displaced != nil && c.err == nil {
		c.err = displaced
	}
	result := make(map[string]any, min(n, maxPresize))
	if insert(result, first[:min(n, len(first))]); n > len(first) {
		insert(result, d.scratch.members[base:])
		pop(&d.scratch.members, base)
	}
	if more {
		i = c.restOfObject(i, result)
	}
	return result, i
}

// restOfObject goes on from the name at which [v2Call.object] has stopped.
func (c *v2Call) restOfObject(i int, m map[string]any) int {
	for more := true; more; i, more = c.next(i, '}') {
		i = c.space(i)
		name, end := c.name(i)
		switch {
		case end == 0:
			return c.syntaxError(i, readAs(c.isTyped()))
		case c.strict.validator.RejectDuplicates:
			return c.duplicateKey(i)
		}
		key := string(name)
		value := m[key]
		i = c.decodeInterface(c.colon(end), reflect.ValueOf(&value).Elem(), 0)
		m[key] = value
	}
	return i
}
