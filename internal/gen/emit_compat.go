package gen

import (
	"fmt"
	"go/types"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
)

// compatDecodeCall is decodeCall where easyjson or ffjson makes a difference, and otherwise "".
func (g *generator) compatDecodeCall(t types.Type, p string) string {
	l, methods := g.local, g.unmarshalers(t)
	call := func(name, p string) string { return fmt.Sprintf("%s(%s, %s, %s)", g.compat(name), l.d, l.i, p) }
	switch special := specialOf(t); {
	case g.isEasyInterface(t, easyUnmarshaler):
		return call("DecodeInterface", p)
	case methods.Has(schema.UnmarshalWire):
	case methods.Has(unmarshalEasyJSON):
		return call("DecodeEasyJSON", p)
	case g.options.Compat == "":
	case special == numberType && g.easyjson():
		return call("DecodeNumber", p)
	case special != ordinary && special != rawType:
	case methods == 0 && g.easyjson() && structOf(t) == nil && g.gets(t, "UnmarshalEasyJSON") && !g.handsOff(t):
		return fmt.Sprintf("%s(%s, %s, %s, %s)", g.compat("DecodeUnlessNull"), l.d, l.i, p, g.decoderOf(t))
	case methods.Has(schema.UnmarshalJSON):
		return call("DecodeUnmarshaler", p)
	case methods.Has(schema.UnmarshalText) && g.easyjson():
		return call("DecodeText", p)
	case g.ffjson() && methods == 0 && is(t, scalar&^types.IsString) && g.methods(t).onPointer.Has(schema.UnmarshalText) && g.spellable(t):
		// Where ffjson fell back on encoding/json, it wrote the text.
		return g.ifString("readEither", t, p, fmt.Sprintf("%s.TextUnmarshaler(%s, %s)", l.d, l.i, l.v), g.decodeInline(t, l.v))
	case g.ffjson() && g.fallsBack(t) && structOf(t) == nil:
		return fmt.Sprintf("%s.Value(%s, %s(%s))", l.d, l.i, g.compat("Cleared"), p)
	}
	return ""
}

// isEasyInterface reports whether t is an interface whose content is asked for an EasyJSON method.
func (g *generator) isEasyInterface(t types.Type, method schema.Signature) bool {
	if !types.IsInterface(t) || isTypeParam(t) {
		return false
	}
	declared, _ := g.method(t, method)
	return declared || g.easyjson()
}

// ifString returns a call of a function that decodes a t in one way from a string, and
// in another from anything else.
func (g *generator) ifString(role string, t types.Type, p, fromString, otherwise string) string {
	l := g.local
	name := g.function(role, t, func(name, params string) {
		g.beginFunc(name, params, l.d+" *"+g.impl("Decoder"), t, "", "int")
		g.body.line("if %s(%s, %s) {", g.compat("IsString"), l.d, l.i)
		g.body.line("return %s", fromString)
		g.body.line("}")
		g.body.line("return %s", otherwise)
		g.body.line("}")
	})
	return fmt.Sprintf("%s(%s, %s, %s)", name, l.d, l.i, p)
}

// compatDecodeContainer is decodeContainer where the library has a function of its own, and otherwise "".
func (g *generator) compatDecodeContainer(t types.Type, p string, element func(types.Type) string) string {
	l := g.local
	if array, ok := t.Underlying().(*types.Array); ok && isByte(array.Elem()) && g.easyjson() {
		return fmt.Sprintf("%s(%s, %s, %s[:], %s)", g.compat("DecodeByteArray"), l.d, l.i, strings.TrimPrefix(p, "&"), g.plainBytes())
	}
	slice, ok := t.Underlying().(*types.Slice)
	if !ok || !g.easyjson() {
		return ""
	}
	name := "DecodeSlice"
	if g.keepsAddress(slice.Elem()) {
		name += "InPlace"
	}
	return fmt.Sprintf("%s(%s, %s, %s, %s)", g.compat(name), l.d, l.i, p, element(slice.Elem()))
}

func (g *generator) plainBytes() string { return g.builtin(fmt.Sprint(g.options.PlainBytes)) }

// destination returns the pointer p to a container, made ready as the library would.
func (g *generator) destination(t types.Type, p string) string {
	pointer, isPointer := t.Underlying().(*types.Pointer)
	switch {
	case g.easyjson() && isMap(t):
		return fmt.Sprintf("%s(%s, %s, %s)", g.compat("Replaced"), g.local.d, g.local.i, p)
	case g.ffjson() && (!isPointer || structOf(pointer.Elem()) == nil && g.unmarshalers(pointer.Elem()) == 0):
		return g.compat("Cleared") + "(" + p + ")"
	}
	return p
}

// compatEncodeCall is encodeCall where easyjson or ffjson makes a difference, and otherwise "".
func (g *generator) compatEncodeCall(at string, o operand) string {
	l, t, methods := g.local, o.typ, g.marshalers(o.typ, o.addressable)
	call := func(name string) string { return fmt.Sprintf("%s(%s, %s, %s)", g.compat(name), l.e, at, o.pointer) }
	switch special := specialOf(t); {
	case g.isEasyInterface(t, easyMarshaler):
		return call("EncodeInterface")
	case methods.Has(schema.MarshalWire):
	case methods.Has(marshalJSONBuf) && (g.ffjson() || !methods.Has(marshalEasyJSON)):
		return call("EncodeJSONBuf")
	case methods.Has(marshalEasyJSON):
		return call("EncodeEasyJSON")
	case !g.easyjson():
	case special == numberType:
		return fmt.Sprintf("%s.String(%s, (*%s)(%s))", l.e, at, g.builtin("string"), o.pointer)
	case special == rawType:
		return call("EncodeRaw")
	case special != ordinary:
	case methods.Has(schema.MarshalJSON):
		return call("EncodeMarshaler")
	case methods.Has(schema.MarshalText):
		return fmt.Sprintf("%s.TextMarshaler(%s, %s, %s)", l.e, at, o.pointer, o.pointer)
	}
	return ""
}

// callsCompat reports whether the engine might not encode a t by the same method as generated code.
func (g *generator) callsCompat(t types.Type) bool {
	return g.options.Compat != "" || g.foreignMethodsOf(t).Has(foreignMarshalers)
}

// takesQuotes reports whether the library's string option reaches a scalar in t.
// methods returns those that a type has for the direction in question.
func (g *generator) takesQuotes(t types.Type, methods func(types.Type) schema.Methods) bool {
	for seen := map[string]bool{}; !seen[fullName(t)]; {
		seen[fullName(t)] = true
		holder, ok := t.Underlying().(interface{ Elem() types.Type })
		switch {
		case methods(t) != 0, specialOf(t) == numberType, !g.spellable(t):
			return false
		case is(t, scalar):
			return g.ffjson() || is(t, types.IsNumeric)
		case !ok, g.ffjson() && pointerTarget(t) == nil, g.isImpossible(t), g.whyNot(t) != "":
			return false
		case g.gets(t, "MarshalEasyJSON"), isByte(holder.Elem()) && pointerTarget(t) == nil && !isMap(t):
			return false
		}
		t = holder.Elem()
	}
	return false
}

func isMap(t types.Type) bool {
	_, ok := t.Underlying().(*types.Map)
	return ok
}

// decodeQuoted is decodeCall for a type that takes quotes under -compat.
func (g *generator) decodeQuoted(t types.Type, p string) string {
	l := g.local
	quoted := func(p string) string { return fmt.Sprintf("%s(%s, %s, %s)", g.compat("DecodeQuoted"), l.d, l.i, p) }
	switch {
	case is(t, scalar) && g.ffjson():
		return g.ifString("readLoose", t, p, quoted(l.v), g.decodeCall(t, l.v))
	case is(t, scalar):
		g.assume(t)
		return quoted(p)
	}
	return g.decodeContainer(t, p, func(element types.Type) string {
		return g.function("readQuoted", element, func(name, params string) {
			call := g.decodeQuoted(element, l.v)
			g.beginFunc(name, params, l.d+" *"+g.impl("Decoder"), element, "", "int")
			g.body.line("return %s", call)
			g.body.line("}")
		})
	})
}

// encodeQuoted is encodeCall for a type that takes quotes under -compat.
func (g *generator) encodeQuoted(at string, o operand) string {
	l := g.local
	if basic := o.typ.Underlying(); is(basic, scalar) {
		if g.assume(o.typ); asNamed(o.typ) != nil {
			o.pointer = "(*" + g.spell(basic) + ")(" + o.pointer + ")"
		}
		if is(basic, types.IsString) {
			return fmt.Sprintf("%s.Value(%s, %s, %s)", l.e, at, o.pointer, g.impl("Quoted"))
		}
		return fmt.Sprintf("%s(%s, %s, %s, %s)", g.compat("EncodeQuoted"), l.e, at, o.pointer, g.encodeFunc(basic, true))
	}
	return g.encodeContainer(at, o, func(element types.Type, _ bool) string {
		return g.function("writeQuoted", element, func(name, params string) {
			call := g.encodeQuoted(l.i, operand{element, l.v, true})
			g.beginFunc(name, params, l.e+" *"+g.impl("Encoder"), element, "", "int")
			g.body.line("return %s", call)
			g.body.line("}")
		})
	})
}

// pointersToMethod returns the embedded pointers through which t has a method.
func (g *generator) pointersToMethod(t types.Type, method string) []string {
	_, index, _ := types.LookupFieldOrMethod(t, true, g.pkg.Types, method)
	var m member
	for at := t; len(index) > 1; index = index[1:] {
		m.path = append(m.path, structOf(unpointed(at)).Field(index[0]))
		at = m.typ()
	}
	if _, ok := g.selector(t, m.path); !ok {
		return nil
	}
	m.path = append(m.path, nil) // in place of the method
	pointers, _ := g.embeddedPointers(t, m)
	return pointers
}

// writeUnknownsCall writes the call of a struct's MarshalUnknowns.
func (g *generator) writeUnknownsCall(t types.Type, state progress) progress {
	l, c := g.local, &g.body
	separator, result := "','", "_"
	if state = g.decide(state); state != begun {
		separator, result = l.sep, l.sep
	}
	pointers := g.pointersToMethod(t, marshalUnknowns.Name)
	for _, pointer := range pointers {
		c.line("if %s != %s {", pointer, g.builtin("nil"))
	}
	c.line("%s, %s = %s(%s, %s, %s, %s)", l.i, result, g.compat("EncodeUnknowns"), l.e, l.i, l.v, separator)
	for range pointers {
		c.line("}")
	}
	return state
}

// writeNewEmbedded gives each embedded pointer a new target, as easyjson does for any object.
func (g *generator) writeNewEmbedded(t types.Type) {
	for _, f := range embeddedIn(t) {
		if selector, ok := g.selector(t, []*types.Var{f}); ok && pointerTarget(f.Type()) != nil {
			g.body.line("if %s >= %s {", g.local.f, g.impl("End"))
			g.body.line("%s(%s(&%s%s))", g.impl("Allocate"), g.compat("Cleared"), g.local.v, selector)
			g.body.line("}")
		}
	}
}

// writeCompatMethods writes the methods that a chosen type had with the library.
func (g *generator) writeCompatMethods(c *choice, hasCode bool) {
	l, body, receiver := g.local, &g.body, g.spell(c.typ)
	star, address := "", "&"
	if g.ffjson() || g.holdsLock(c.typ) {
		star, address = "*", ""
	}
	begin := func(method, contract, star, signature string) bool {
		if c.std[method] {
			body.line("\n// %s implements %s.", method, contract)
			body.line("func (%s %s%s) %s%s {", l.v, star, receiver, method, signature)
		}
		return c.std[method]
	}
	end := func(format string, args ...any) {
		body.line(format, args...)
		body.line("}")
	}
	decoder := func() string {
		if hasCode {
			return g.decoderOf(c.typ)
		}
		return g.function("read", c.typ, func(name, params string) {
			g.beginFunc(name, params, l.d+" *"+g.impl("Decoder"), c.typ, "", "int")
			end("return %s.Value(%s, %s)", l.d, l.i, l.v)
		})
	}
	bytes, fault := "[]"+g.builtin("byte"), g.builtin("error")

	if begin("MarshalJSON", "json.Marshaler", star, "() ("+bytes+", "+fault+")") {
		end("return %s(%s%s)", g.compat("Marshal"), address, l.v)
	}
	if begin("UnmarshalJSON", "json.Unmarshaler", "*", "("+l.data+" "+bytes+") "+fault) {
		if g.ffjson() {
			end("return %s(%s, %s)", g.impl("Unmarshal"), l.data, l.v)
		} else {
			end("return %s(%s, %s, &%s, %s)", g.compat("Unmarshal"), l.data, l.v, g.file, decoder())
		}
	}
	if c.std["MarshalJSONBuf"] {
		begin("MarshalJSONBuf", "ffjson's fast marshaler", star, "("+l.buf+" "+g.imported(fflibPath, "fflib")+".EncodingBuffer) "+fault)
		end("return %s.Encode(%s)", l.buf, l.v)
	}
	if c.std["MarshalEasyJSON"] {
		call := fmt.Sprintf("%s.Value(0, %s%s, %s)", l.e, address, l.v, g.mode(true))
		if hasCode {
			call = fmt.Sprintf("%s(%s, 0, %s%s)", g.encoderOf(c.typ, true), l.e, address, l.v)
		}
		begin("MarshalEasyJSON", "easyjson.Marshaler", star, "("+l.w+" *"+g.imported(jwriterPath, "jwriter")+".Writer)")
		body.line("%s(%s, &%s, func(%s *%s) %s {", g.compat("MarshalEasyJSON"), l.w, g.file, l.e, g.impl("Encoder"), g.builtin("int"))
		body.line("return %s", call)
		end("})")
	}
	if c.std["UnmarshalEasyJSON"] {
		begin("UnmarshalEasyJSON", "easyjson.Unmarshaler", "*", "("+l.lexer+" *"+g.imported(jlexerPath, "jlexer")+".Lexer)")
		end("%s(%s, %s, &%s, %s)", g.compat("UnmarshalEasyJSON"), l.lexer, l.v, g.file, decoder())
	}
}
