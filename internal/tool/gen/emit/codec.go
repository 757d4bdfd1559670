package emit

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
)

func (p *printer) printChosen(t plan.Type) {
	settings := []string{"File: &" + p.file}
	var methods []string
	for _, m := range t.Methods {
		methods = append(methods, m.Name)
	}
	if methods != nil {
		settings = append(settings, fmt.Sprintf("Methods: %q", strings.Join(methods, " ")))
	}
	for dir, name := range [...]string{schema.Decoding: "NoDecoder", schema.Encoding: "NoEncoder"} {
		if !t.Covers[dir] {
			settings = append(settings, name+": "+p.builtin("true"))
		}
	}
	if t.Parameters != "" {
		settings = append(settings, fmt.Sprintf("Parameters: %q", t.Parameters))
	}

	named, _ := t.Type.(*types.Named)
	p.line("\n// BriskJSON lets briskjson's json package find the code generated for %s.", named.Obj().Name())
	p.line("func (*%s) BriskJSON(*%[1]s) %s {", p.spell(t.Type), p.support("Codec"))
	p.printCodec(t, settings)
	for _, m := range t.Methods {
		p.printMethod(t.Type, m)
	}
}

// printCodec prints the rest of a function that describes a type.
func (p *printer) printCodec(t plan.Type, settings []string) {
	name, anything := p.spell(t.Type), p.builtin("any")
	if t.Fast[schema.Decoding] {
		p.line("%s := new(%s)", p.keys, p.support("Keys"))
		settings = append(settings, "Keys: "+p.keys)
	}
	if t.Fast[schema.Decoding] && slices.ContainsFunc(t.Members, isDecodedByEngine) ||
		t.Fast[schema.Encoding] && slices.ContainsFunc(t.Members, isEncodedByEngine) {
		p.line("%s := new([%d]%s)", p.m, len(t.Members), p.support("Member"))
		settings = append(settings, "Members: "+p.m+"[:]")
	}
	p.line("return %s{", p.support("Codec"))
	for _, setting := range settings {
		p.line("%s,", setting)
	}
	if t.Hidden != nil {
		pointers := "&" + p.v + "." + strings.Join(t.Hidden, ", &"+p.v+".")
		p.line("Hidden: func(%s %s) []%[2]s {\n%s, _ := %[1]s.(*%[4]s)\nreturn []%[2]s{%[5]s}\n},", p.p, anything, p.v, name, pointers)
	}
	if t.Allocates {
		p.line("New: func() %s { return new(%s) },", anything, name)
	}
	if t.Fast != [2]bool{} {
		parts := make([]string, len(t.Members))
		for n, m := range t.Members {
			parts[n] = m.String()
		}
		p.line("Outline: %q,", strings.Join(parts, " "))
	}
	if t.Fast[schema.Decoding] {
		p.printDecoder(name, t.Members)
	}
	if t.Fast[schema.Encoding] {
		p.printEncoder(name, t.Members)
	}
	p.line("}\n}")
}

func (p *printer) printMethod(t types.Type, m plan.Method) {
	star, arguments, parameter := "", "&"+p.v, ""
	if m.OnPointer {
		star, arguments = "*", p.v
	}
	if m.Parameter != "" {
		if p.parameters[m.Parameter] == "" {
			p.parameters[m.Parameter] = p.fresh(m.Parameter)
		}
		name := p.parameters[m.Parameter]
		parameter, arguments = name+" "+p.spellPath(m.Params), name+", "+arguments
	}
	var results []string
	for result := range strings.FieldsSeq(m.Results) {
		results = append(results, p.spellPath(result))
	}
	call := p.function(m.Body) + "(" + arguments + ")"
	if results != nil {
		call = "return " + call
	}
	p.line("\n// %s implements %s.", m.Name, m.Contract)
	p.line("func (%s %s%s) %s(%s) (%s) {\n%s\n}", p.v, star, p.spell(t), m.Name, parameter, strings.Join(results, ", "), call)
}
