package gen

import (
	"fmt"
	"go/format"
	"go/types"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/briskjson/internal/gen/load"
	"github.com/briskjson/briskjson/internal/generated"
	"github.com/briskjson/briskjson/internal/schema"
)

// assumption is a type whose methods, and perhaps fields, are checked at run time.
type assumption struct {
	typ    types.Type
	fields string
}

// assume records that the code relies on t's present methods. It reports false if that
// cannot be recorded, or if t differs between builds.
func (g *generator) assume(t types.Type) bool {
	named := asNamed(t)
	if named == nil || !g.spellable(t) || types.IsInterface(t) {
		return false
	}
	if key := "assume " + fullName(t); !g.noted[key] && !isGeneric(t) && specialOf(t) == ordinary && !g.shadowsMethods(t) {
		g.noted[key] = true
		g.assumed = append(g.assumed, assumption{typ: t})
	}
	file := g.FileAt(named.Obj().Pos())
	return file == nil || g.Implies(g.constraint, file.Constraint)
}

// guard makes sure that a change to a struct, or to one that it embeds, is noticed.
func (g *generator) guard(t types.Type) {
	for _, t := range append([]types.Type{t}, g.layoutOf(t).embedded...) {
		key := "guard " + fullName(t)
		if g.noted[key] || asNamed(t) == nil || !g.spellable(t) {
			continue
		}
		g.noted[key] = true
		g.assume(t)
		if g.spellable(t.Underlying()) {
			g.guards = append(g.guards, g.compileTimeGuard(t))
		} else if i := slices.IndexFunc(g.assumed, func(a assumption) bool { return fullName(a.typ) == fullName(t) }); i >= 0 {
			for n, f := range slices.Collect(structOf(t).Fields()) {
				if f.Exported() || f.Embedded() {
					g.assumed[i].fields += generated.Outline(f.Name(), f.Embedded(), reflect.StructTag(structOf(t).Tag(n)))
				}
			}
		}
	}
}

func (g *generator) compileTimeGuard(t types.Type) string {
	const hint = "changedSinceGeneration_RunBriskjsonAgain" // the compiler's message shows this name
	var text strings.Builder
	params, _ := g.typeParams(t)
	fmt.Fprintf(&text, "func _%s() {\ntype %s = struct {\n", params, hint)
	for n, f := range slices.Collect(structOf(t).Fields()) {
		text.WriteString(g.spellField(f, structOf(t).Tag(n)) + "\n")
	}
	fmt.Fprintf(&text, "}\nvar _ %s = %s{}\n}\n", hint, g.spell(t))
	return text.String()
}

// emit returns the whole file.
func (g *generator) emit() []byte {
	for _, c := range g.chosen {
		g.owner, g.site = c, nil
		g.writeMethods(c)
		for ; len(g.pending) > 0; g.pending = g.pending[1:] {
			g.pending[0]()
		}
	}
	var top, head code
	if len(g.chosen) > 0 {
		top.line("\n// If this does not compile, the briskjson module is older than the command that wrote this file.")
		top.line("const _ = %s", g.impl("SupportsFormat1"))
		g.writeGuards(&top)
		g.writeDescription()
	}
	head.line("%s\n%s%s", load.Header, load.RecordPrefix, g.options.record(g.job.recordedInput()))
	if g.constraint != nil {
		head.line("\n//go:build %s", g.constraint)
	}
	head.line("\npackage %s", g.pkg.Name)
	if len(g.imports) > 0 {
		head.line("")
		g.writeImports(&head)
	}
	source := slices.Concat(head.Bytes(), top.Bytes(), g.body.Bytes())
	// Only the types that the user spelt with braces can be out of format.
	if g.spelledBraces {
		if formatted, err := format.Source(source); err == nil {
			return formatted
		}
	}
	return source
}

func (g *generator) writeGuards(c *code) {
	if len(g.guards) > 0 {
		c.line("\n// These stop compiling when a field or a tag changes. Run briskjson again, as by go generate.")
	}
	for _, guard := range g.guards {
		formatted, err := format.Source([]byte(guard))
		if err != nil {
			formatted = []byte(guard)
		}
		c.WriteByte('\n')
		c.Write(formatted)
	}
}

func (g *generator) writeDescription() {
	c := &g.body
	settings := "Name: " + strconv.Quote(filepath.Base(g.job.output))
	if slices.ContainsFunc(g.chosen, func(c *choice) bool { return c.custom }) {
		settings += ", Custom: " + g.builtin("true")
	}
	if g.options.Stubs {
		settings += ", Stub: " + g.builtin("true")
	}
	if len(g.assumed) == 0 {
		c.line("\nvar %s = %s{%s}", g.file, g.impl("File"), settings)
		return
	}
	c.line("\nvar %s = %s{%s, Types: func() []%s {", g.file, g.impl("File"), settings, g.impl("Assumption"))
	c.line("return []%s{", g.impl("Assumption"))
	for _, a := range g.assumed {
		text, sets := fmt.Sprintf("Type: (*%s)(%s)", g.spell(a.typ), g.builtin("nil")), g.methods(a.typ)
		if methods := schema.Describe(sets.onValue, sets.onPointer); methods != "" {
			text += ", Methods: " + literal(methods)
		}
		if a.fields != "" {
			text += ", Fields: " + literal(a.fields)
		}
		c.line("{%s},", text)
	}
	c.line("}")
	c.line("}}")
}

// writeMethods writes the methods of a chosen type, and asks for its functions.
func (g *generator) writeMethods(c *choice) {
	t, l := c.typ, g.local
	receiver := g.spell(t)
	var settings []string
	hasCode := !g.options.Stubs && (c.decodes || c.encodes) && !g.handsOff(t)
	if hasCode {
		if c.decodes {
			settings = append(settings, "Decode: "+g.decoderOf(t))
		}
		if c.encodes {
			settings = append(settings, "Encode: "+g.encoderOf(t, true))
			if g.ffjson() && !g.options.changesEncoding() {
				settings = append(settings, "AddressOnly: "+g.builtin("true"))
			} else if g.needsAddress(c) {
				settings = append(settings, "NeedsAddress: "+g.builtin("true"))
			} else if g.minds(t) {
				settings = append(settings, "EncodeCopy: "+g.encoderOf(t, false))
			}
		}
	}
	if g.shadowsMethods(t) && g.options.Compat != "" {
		settings = append(settings, "Overrides: "+g.builtin("true"))
	}
	for _, method := range stdMethods {
		if c.std[method] {
			settings = append(settings, method+": "+g.builtin("true"))
		}
	}
	g.body.line("\n// BriskJSON lets briskjson's json package find the code generated for %s.", c.name.Name())
	g.body.line("func (*%s) BriskJSON(*%s) %s {", receiver, receiver, g.impl("Codec"))
	g.body.line("return %s{%s}", g.impl("Codec"), strings.Join(append(settings, "File: &"+g.file), ", "))
	g.body.line("}")

	if g.options.Compat != "" {
		g.writeCompatMethods(c, hasCode)
		return
	}
	if c.std["MarshalJSON"] {
		// With a value receiver the method could not tell whether the original was
		// addressable. A pointer receiver leaves the other case to encoding/json.
		star, address := "", "&"
		if g.holdsLock(t) || g.minds(t) && !c.custom {
			star, address = "*", ""
		}
		g.body.line("\n// MarshalJSON implements json.Marshaler.")
		g.body.line("func (%s %s%s) MarshalJSON() ([]%s, %s) {", l.v, star, receiver, g.builtin("byte"), g.builtin("error"))
		g.body.line("return %s(%s%s)", g.impl("Marshal"), address, l.v)
		g.body.line("}")
	}
	if c.std["UnmarshalJSON"] {
		g.body.line("\n// UnmarshalJSON implements json.Unmarshaler.")
		g.body.line("func (%s *%s) UnmarshalJSON(%s []%s) %s {", l.v, receiver, l.data, g.builtin("byte"), g.builtin("error"))
		g.body.line("return %s(%s, %s)", g.impl("Unmarshal"), l.data, l.v)
		g.body.line("}")
	}
}

// needsAddress reports whether a value of a chosen type should be copied rather than
// treated as not addressable: to agree with its MarshalJSON, or for a method that may write.
func (g *generator) needsAddress(c *choice) bool {
	return c.custom && ((c.std["MarshalJSON"] || g.options.Compat != "") && g.minds(c.typ) || within(c.typ, func(t types.Type) bool {
		return slices.ContainsFunc([]schema.Signature{isDefined, marshalUnknowns, easyMarshaler, bufMarshaler}, func(method schema.Signature) bool {
			_, needsAddress := g.method(t, method)
			return needsAddress
		})
	}))
}
