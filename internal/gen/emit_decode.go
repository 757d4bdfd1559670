package gen

import (
	"fmt"
	"go/types"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
)

var specialMethods = map[special]string{timeType: "Time", durationType: "Duration", numberType: "Number", rawType: "Raw"}

// directMethod returns the Decoder's and Encoder's method for exactly the type t, or "".
func (g *generator) directMethod(t types.Type) string {
	switch u := types.Unalias(t).(type) {
	case *types.Basic:
		if u.Info()&scalar != 0 {
			return capital(types.Typ[u.Kind()].Name())
		}
	case *types.Interface:
		if u.Empty() && !g.easyjson() {
			return "Any"
		}
	case *types.Slice:
		if isByte(u.Elem()) && g.options.PlainBytes {
			return "PlainBytes"
		} else if isByte(u.Elem()) {
			return "Bytes"
		}
	}
	if special := specialOf(t); g.options.Compat == "" || special != rawType && special != numberType {
		return specialMethods[special]
	}
	return ""
}

// decoderMethod is directMethod with the methods that only the Decoder has.
func (g *generator) decoderMethod(t types.Type) string {
	switch target := pointerTarget(t); {
	case target == nil:
		return g.directMethod(t)
	case types.Identical(target, types.Typ[types.String]) && !g.ffjson():
		return "StringPointer"
	case specialOf(target) == timeType:
		return "TimePointer"
	}
	return ""
}

// converted returns the direct method for the underlying type of a named type without
// methods, and the pointer p converted to suit it. The method is "" if there is none.
func (g *generator) converted(t types.Type, p string) (method, pointer string) {
	if asNamed(t) == nil || !is(t, scalar) && g.directMethod(t.Underlying()) == "" || !g.spellable(t.Underlying()) {
		return "", ""
	}
	return g.directMethod(t.Underlying()), "(*" + g.spell(t.Underlying()) + ")(" + p + ")"
}

// decodeCall returns an expression that decodes into the t that p points to.
func (g *generator) decodeCall(t types.Type, p string) string {
	l := g.local
	call := func(method, p string) string { return fmt.Sprintf("%s.%s(%s, %s)", l.d, method, l.i, p) }
	if method := g.decoderMethod(t); method != "" {
		return call(method, p)
	}
	if call := g.compatDecodeCall(t, p); call != "" {
		return call
	}
	switch methods := g.unmarshalers(t); {
	case specialOf(t) == numberType:
		return call("Number", p)
	case specialOf(t) == optionalType:
	case methods != 0:
		if methods.Has(schema.UnmarshalJSONFrom|schema.UnmarshalWire) || !g.assume(t) {
			return call("Value", p)
		}
		if methods.Has(schema.UnmarshalJSON) {
			return call("Unmarshaler", p)
		}
		return call("TextUnmarshaler", p)
	case types.IsInterface(t) || g.isImpossible(t):
		return call("Value", p)
	}
	switch {
	case g.handsOff(t):
		return call("Value", p)
	case is(t, scalar), asNamed(t) == nil && structOf(t) == nil:
		return g.decodeInline(t, p)
	}
	return fmt.Sprintf("%s(%s, %s, %s)", g.decoderOf(t), l.d, l.i, p)
}

// decodeInline is decodeCall for a scalar or container, by its underlying type.
func (g *generator) decodeInline(t types.Type, p string) string {
	if method, p := g.converted(t, p); method != "" {
		g.assume(t)
		return fmt.Sprintf("%s.%s(%s, %s)", g.local.d, method, g.local.i, p)
	}
	return g.decodeContainer(t, p, g.decodeFunc)
}

// decodeContainer returns an expression that decodes a container with the given function for its elements.
func (g *generator) decodeContainer(t types.Type, p string, element func(types.Type) string) string {
	g.assume(t)
	if call := g.compatDecodeContainer(t, p, element); call != "" {
		return call
	}
	l, array := g.local, p
	p = g.destination(t, p)
	helper := func(name string, inPlace bool, args ...string) string {
		if inPlace {
			name += "InPlace"
		}
		return fmt.Sprintf("%s(%s, %s, %s)", g.impl(name), l.d, l.i, strings.Join(args, ", "))
	}
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		if is(u.Elem(), scalar&^types.IsString) && g.unmarshalers(u.Elem()) == 0 {
			return helper("DecodeScalarPointer", false, p, element(u.Elem()))
		}
		if asNamed(u.Elem()) != nil || g.unmarshalers(u.Elem()) == 0 || g.options.Compat != "" {
			return helper("DecodePointer", false, p, element(u.Elem()))
		}
	case *types.Slice:
		if !types.Identical(u.Elem().Underlying(), types.Typ[types.Byte]) {
			return helper("DecodeSlice", g.keepsAddress(u.Elem()), p, element(u.Elem()))
		}
	case *types.Array:
		return helper("DecodeArray", false, strings.TrimPrefix(p, "&")+"[:]", array, element(u.Elem()))
	case *types.Map:
		g.assume(u.Key())
		key := g.keyFunc(g.keyCodec(u.Key()).decode)
		return helper("DecodeMap", g.keepsAddress(u.Key()) || g.keepsAddress(u.Elem()), p, key, element(u.Elem()))
	}
	return fmt.Sprintf("%s.Value(%s, %s)", l.d, l.i, p)
}

// decodeFunc returns an expression for a function that decodes a t.
func (g *generator) decodeFunc(t types.Type) string {
	l := g.local
	if method := g.decoderMethod(t); method != "" {
		return "(*" + g.impl("Decoder") + ")." + method
	}
	call := g.decodeCall(t, l.v)
	if name, ok := strings.CutSuffix(call, fmt.Sprintf("(%s, %s, %s)", l.d, l.i, l.v)); ok && !g.isCompat(name) {
		return name
	}
	return g.function("read", t, func(name, params string) {
		g.beginFunc(name, params, l.d+" *"+g.impl("Decoder"), t, "", "int")
		g.body.line("return %s", call)
		g.body.line("}")
	})
}

// beginFunc opens a function with the parameters that all decoders and encoders share.
func (g *generator) beginFunc(name, params, state string, t types.Type, more, results string) {
	g.body.line("\nfunc %s%s(%s, %s %s, %s *%s%s) %s {", name, params, state, g.local.i, g.builtin("int"), g.local.v, g.spell(t), more, results)
}

// borrowed returns the test by which the code for t gives way to code that t has of its own, or "".
func (g *generator) borrowed(t types.Type) string {
	if asNamed(t) == nil || g.byName[asNamed(t).Obj()] != nil || isGeneric(t) {
		return ""
	}
	name := g.variable("borrowed", t, func(name string) { g.body.line("\nvar %s %s", name, g.impl("Borrowed")) })
	return fmt.Sprintf("%s.Yields(%s, &%s)", name, g.local.v, g.file)
}

// decoderOf returns the function that decodes a struct or named container by its structure.
func (g *generator) decoderOf(t types.Type) string {
	return g.function("decode", t, func(name, params string) {
		l, c := g.local, &g.body
		if specialOf(t) == optionalType {
			g.writeOptionalDecoder(name, params, t)
			return
		}
		var keys string
		if structOf(t) != nil {
			keys = g.variable("keys", t, func(name string) { g.writeKeys(name, t) })
		}
		test := g.borrowed(t)
		g.beginFunc(name, params, l.d+" *"+g.impl("Decoder"), t, "", "int")
		if test != "" {
			c.line("if %s {", test)
			c.line("return %s.Value(%s, %s)", l.d, l.i, l.v)
			c.line("}")
		}
		if structOf(t) != nil {
			g.writeStructDecoder(t, keys)
			return
		}
		c.line("return %s", g.decodeInline(t, l.v))
		c.line("}")
	})
}

func (g *generator) opt(name string) string {
	return g.imported(schema.Module+"/opt", "opt") + "." + name
}

func (g *generator) writeOptionalDecoder(name, params string, t types.Type) {
	l, c := g.local, &g.body
	g.beginFunc(name, params, l.d+" *"+g.impl("Decoder"), t, "", "int")
	c.line("%s, %s := %s.Null(%s)", l.i, l.null, l.d, l.i)
	c.line("if %s {", l.null)
	c.line("*%s = %s{State: %s}", l.v, g.spell(t), g.opt("Null"))
	c.line("return %s", l.i)
	c.line("}")
	c.line("%s.State = %s", l.v, g.opt("Set"))
	c.line("return %s", g.decodeCall(asNamed(t).TypeArgs().At(0), "&"+l.v+".V"))
	c.line("}")
}
