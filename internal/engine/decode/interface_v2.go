//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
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
	return newInterfaceFunc(t)
}

// isTyped reports whether a nil interface is filled in the typed way, as it is wherever keys may be repeated.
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
	i = c.skipSpace(i)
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
