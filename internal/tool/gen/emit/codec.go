package emit

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
)

// printChosen prints the BriskJSON method of a type, and its other methods.
func (p *printer) printChosen(t plan.Type) {
	fields := []string{p.sprintf("File: &$file")}
	var methods []string
	for _, m := range t.Methods {
		methods = append(methods, m.Name)
	}
	if methods != nil {
		fields = append(fields, fmt.Sprintf("Methods: %q", strings.Join(methods, " ")))
	}
	for dir, name := range [...]string{schema.Decoding: "NoDecoder", schema.Encoding: "NoEncoder"} {
		if !t.Covers[dir] {
			fields = append(fields, name+": "+p.builtin("true"))
		}
	}
	if t.Parameters != "" {
		fields = append(fields, fmt.Sprintf("Parameters: %q", t.Parameters))
	}

	p.line("\n// BriskJSON lets briskjson's json package find the code generated for %s.", t.Type.(*types.Named).Obj().Name())
	p.line("func (*%s) BriskJSON(*%[1]s) $Codec {", p.typeString(t.Type))
	p.printCodec(t, fields)
	for _, m := range t.Methods {
		p.printMethod(t.Type, m)
	}
}

// printCodec prints the body of a function that returns the briskcode.Codec of a type, whose first fields are given.
func (p *printer) printCodec(t plan.Type, fields []string) {
	name, anything := p.typeString(t.Type), p.builtin("any")
	if t.Functions[schema.Decoding] {
		p.line("$keys := new($Keys)")
		fields = append(fields, p.sprintf("Keys: $keys"))
	}
	if t.Functions[schema.Decoding] && slices.ContainsFunc(t.Members, isDecodedByEngine) ||
		t.Functions[schema.Encoding] && slices.ContainsFunc(t.Members, isEncodedByEngine) {
		p.line("$m := new([%d]$Member)", len(t.Members))
		fields = append(fields, p.sprintf("Members: $m[:]"))
	}
	p.line("return $Codec{")
	for _, field := range fields {
		p.line("%s,", field)
	}
	if t.Unexported != nil {
		p.line("Hidden: func($p %s) []%[1]s {\n$v, _ := $p.(*%s)", anything, name)
		p.line("return []%s{&$v.%s}\n},", anything, strings.Join(t.Unexported, p.sprintf(", &$v.")))
	}
	if t.HasNew {
		p.line("New: func() %s { return new(%s) },", anything, name)
	}
	if t.Functions != [2]bool{} {
		parts := make([]string, len(t.Members))
		for n, m := range t.Members {
			parts[n] = m.String()
		}
		p.line("Outline: %q,", strings.Join(parts, " "))
	}
	if t.Functions[schema.Decoding] {
		p.printDecoder(name, t.Members)
	}
	if t.Functions[schema.Encoding] {
		p.printEncoder(name, t.Members)
	}
	p.line("}\n}")
}

func (p *printer) printMethod(t types.Type, m plan.Method) {
	star, arguments, parameter := "", p.sprintf("&$v"), ""
	if m.OnPointer {
		star, arguments = "*", p.sprintf("$v")
	}
	if m.Parameter != "" {
		name := p.local(m.Parameter)
		parameter, arguments = name+" "+p.signatureType(m.Params), name+", "+arguments
	}
	var results []string
	for result := range strings.FieldsSeq(m.Results) {
		results = append(results, p.signatureType(result))
	}
	call := p.qualified(m.Body) + "(" + arguments + ")"
	if results != nil {
		call = "return " + call
	}
	p.line("\n// %s implements %s.", m.Name, m.Implements)
	p.line("func ($v %s%s) %s(%s) (%s) {\n%s\n}", star, p.typeString(t), m.Name, parameter, strings.Join(results, ", "), call)
}
