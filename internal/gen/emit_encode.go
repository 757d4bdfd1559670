package gen

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
)

// operand is a value to encode.
type operand struct {
	typ types.Type
	// pointer is an expression for its address. That can always be taken, but
	// addressable says whether encoding/json could, and so which methods apply.
	pointer     string
	addressable bool
}

// value returns an expression for the value itself.
func (o operand) value() string {
	if value, ok := strings.CutPrefix(o.pointer, "&"); ok {
		return value
	}
	return "*" + o.pointer
}

// receiver returns an expression on which a method can be called.
func (o operand) receiver() string { return strings.TrimPrefix(o.pointer, "&") }

func (g *generator) mode(addressable bool) string {
	if addressable {
		return g.impl("Addressable")
	}
	return "0"
}

// minds reports whether it matters to the JSON of a t that it is addressable.
func (g *generator) minds(t types.Type) bool {
	return within(t, func(t types.Type) bool {
		sets := g.methods(t)
		pointerOnly := sets.onPointer &^ sets.onValue & (schema.Marshalers | schema.IsZero)
		return isTypeParam(t) || pointerOnly != 0
	})
}

// isFinite reports whether no t can contain itself, so that following a pointer to one needs no count.
func (g *generator) isFinite(t types.Type) bool {
	finite, known := g.finite[fullName(t)]
	if known || types.IsInterface(t) || specialOf(t) == ordinary && g.marshalers(t, true).Has(schema.MarshalWire|foreignMarshalers) {
		return finite
	}
	g.finite[fullName(t)] = false // met again from within, it is on a cycle
	parts, _ := g.parts(t)
	finite = !slices.ContainsFunc(parts, func(part types.Type) bool { return !g.isFinite(part) })
	g.finite[fullName(t)] = finite
	return finite
}

// encodeCall returns an expression that encodes o at the offset that the expression at gives.
func (g *generator) encodeCall(at string, o operand) string {
	l, t := g.local, o.typ
	call := func(method string, args ...string) string {
		return fmt.Sprintf("%s.%s(%s, %s)", l.e, method, at, strings.Join(args, ", "))
	}
	if method := g.directMethod(t); method != "" {
		return call(method, o.pointer)
	}
	if call := g.compatEncodeCall(at, o); call != "" {
		return call
	}
	engine := call("Value", o.pointer, g.mode(o.addressable))
	switch methods := g.marshalers(t, o.addressable); {
	case specialOf(t) == numberType, specialOf(t) == rawType:
		return call(specialMethods[specialOf(t)], o.pointer)
	case specialOf(t) == optionalType:
	case methods != 0:
		if method := g.marshalerCall(t, methods); method != "" {
			return call(method, o.pointer, o.pointer)
		}
		return engine
	case types.IsInterface(t) || g.isImpossible(t):
		return engine
	}
	switch {
	case g.handsOff(t):
		return engine
	case is(t, scalar), asNamed(t) == nil && structOf(t) == nil:
		return g.encodeInline(at, o)
	}
	return fmt.Sprintf("%s(%s, %s, %s)", g.encoderOf(t, o.addressable), l.e, at, o.pointer)
}

// marshalerCall returns the Encoder's method that calls the right one of t's methods
// on every toolchain, or "" if the engine must choose.
func (g *generator) marshalerCall(t types.Type, methods schema.Methods) string {
	switch {
	case methods.Has(schema.MarshalWire|schema.MarshalJSONTo) || !g.assume(t):
		return ""
	case methods.Has(schema.MarshalJSON):
		return "Marshaler"
	case methods.Has(schema.AppendText):
		return ""
	}
	return "TextMarshaler"
}

// encodeInline is encodeCall for a scalar or container, by its underlying type.
func (g *generator) encodeInline(at string, o operand) string {
	l, t := g.local, o.typ
	g.assume(t)
	if is(t, types.IsFloat) {
		return fmt.Sprintf("%s(%s, %s, %s)", g.impl("EncodeFloat"), l.e, at, o.pointer)
	}
	if method, p := g.converted(t, o.pointer); method != "" {
		return fmt.Sprintf("%s.%s(%s, %s)", l.e, method, at, p)
	}
	return g.encodeContainer(at, o, g.encodeFunc)
}

// encodeContainer returns an expression that encodes a container with the given function for its elements.
func (g *generator) encodeContainer(at string, o operand, element func(t types.Type, addressable bool) string) string {
	l, t := g.local, o.typ
	g.assume(t)
	helper := func(name string, args ...string) string {
		return fmt.Sprintf("%s(%s, %s, %s)", g.impl(name), l.e, at, strings.Join(args, ", "))
	}
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		if specialOf(u.Elem()) == timeType && (asNamed(t) == nil || g.options.Compat == "") {
			return fmt.Sprintf("%s.TimePointer(%s, %s)", l.e, at, o.pointer)
		}
		// Errors from a method name the pointer, so the engine calls those.
		if g.marshalers(u.Elem(), true)&^schema.Wire == 0 || g.callsCompat(u.Elem()) || specialOf(u.Elem()) == numberType || specialOf(u.Elem()) == optionalType {
			return helper("EncodePointer", o.value(), element(u.Elem(), true))
		}
	case *types.Slice:
		if !types.Identical(u.Elem().Underlying(), types.Typ[types.Byte]) || g.easyjson() {
			return helper("EncodeSlice", o.value(), element(u.Elem(), true))
		}
	case *types.Array:
		if g.easyjson() && isByte(u.Elem()) {
			return fmt.Sprintf("%s(%s, %s, %s[:], %s)", g.compat("EncodeByteArray"), l.e, at, o.receiver(), g.plainBytes())
		}
		return helper("EncodeArray", o.receiver()+"[:]", element(u.Elem(), o.addressable))
	case *types.Map:
		g.assume(u.Key())
		return helper("EncodeMap", o.value(), g.keyFunc(g.keyCodec(u.Key()).encode), element(u.Elem(), false))
	}
	return fmt.Sprintf("%s.Value(%s, %s, %s)", l.e, at, o.pointer, g.mode(o.addressable))
}

// role names the encoding function for t, of which there are two if addressability matters.
func (g *generator) role(verb string, t types.Type, addressable bool) (role string, asAddressable bool) {
	if addressable || g.options.Compat != "" || !g.minds(t) {
		return verb, true
	}
	return verb + "Copy", false
}

// encodeFunc returns an expression for a function that encodes a t.
func (g *generator) encodeFunc(t types.Type, addressable bool) string {
	l := g.local
	if method := g.directMethod(t); method != "" {
		return "(*" + g.impl("Encoder") + ")." + method
	}
	role, addressable := g.role("write", t, addressable)
	call := g.encodeCall(l.i, operand{t, l.v, addressable})
	if name, ok := strings.CutSuffix(call, fmt.Sprintf("(%s, %s, %s)", l.e, l.i, l.v)); ok && !g.isCompat(name) {
		return name
	}
	return g.function(role, t, func(name, params string) {
		g.beginFunc(name, params, l.e+" *"+g.impl("Encoder"), t, "", "int")
		g.body.line("return %s", call)
		g.body.line("}")
	})
}

// encoderOf returns the function that encodes a struct or named container by its structure.
func (g *generator) encoderOf(t types.Type, addressable bool) string {
	role, addressable := g.role("encode", t, addressable)
	return g.function(role, t, func(name, params string) {
		l, c, test := g.local, &g.body, ""
		if specialOf(t) != optionalType {
			test = g.borrowed(t)
		}
		g.beginFunc(name, params, l.e+" *"+g.impl("Encoder"), t, "", "int")
		if test != "" {
			c.line("if %s {", test)
			c.line("return %s.Value(%s, %s, %s)", l.e, l.i, l.v, g.mode(addressable))
			c.line("}")
		}
		switch {
		case specialOf(t) == optionalType:
			c.line("if %s.State != %s {", l.v, g.opt("Set"))
			c.line(`return %s.Put16(%s, "null")`, l.e, l.i)
			c.line("}")
			c.line("return %s", g.encodeCall(l.i, operand{asNamed(t).TypeArgs().At(0), "&" + l.v + ".V", false}))
		case structOf(t) != nil:
			g.writeStructEncoder(t, addressable)
		default:
			c.line("return %s", g.encodeInline(l.i, operand{t, l.v, addressable}))
		}
		c.line("}")
	})
}
