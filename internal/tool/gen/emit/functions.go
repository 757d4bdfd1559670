package emit

import (
	"go/types"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema/fingerprint"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
)

// This file prints the functions that decode and encode a struct. In their code, d is the decoder, e the encoder,
// i the offset in the input or the output, v the value, and s the struct as the engine sees it. m has the
// engine's functions for the members that the generated code does not handle itself.

func isDecodedByEngine(m plan.Member) bool { return m.Decode == "" }
func isEncodedByEngine(m plan.Member) bool { return m.Encode == "" }

// keyStep returns the name of the method that compares or writes a key of this length, and a literal of the key with its quotes and colon.
func keyStep(key string) (step, text string) {
	switch text = `"` + key + `":`; {
	case len(text) <= 8:
		return "Key8", literal(text)
	case len(text) <= 16:
		return "Key16", literal(text)
	}
	return "Key32", literal(text)
}

// printDecoder prints a switch in which each case decodes a member, and falls through to the next if that one's key follows.
func (p *printer) printDecoder(name string, members []plan.Member) {
	p.line("Decode: func($d *$Decoder, $i int, $v *%s) int {", name)
	if slices.ContainsFunc(members, isDecodedByEngine) {
		p.line("$s := $StructAt($v)")
	}
	// The number n is that of the current member, and k is where a key probably starts.
	if slices.ContainsFunc(members, func(m plan.Member) bool { return m.Key != "" }) {
		p.line("var $k int")
	}
	if members[0].Key == "" {
		p.line("$n, $i := $d.Open($i, $keys, $v)")
	} else {
		step, key := keyStep(members[0].Key)
		p.line("$n := 0\nif $k = $d.First($d.Space($i)); $d.%s($k, %s) && $d.Enter($k) {\n$i = $k + len(%[2]s)\n} else {\n$n, $i = $d.Open($i, $keys, $v)\n}", step, key)
	}
	p.line("for ; $n >= 0; $n, $i = $d.After($n, $i, $keys) {\nswitch $n {")
	for n, m := range members {
		p.line("case %d:", n)
		switch basic, converts := basicType(m.Decode, m.Type); {
		case isDecodedByEngine(m):
			p.line("$i = $m[%d].Decode($d, $i, $s)", n)
		case converts:
			p.line("$i = $d.%s($i, (*%s)(&$v.%s))", m.Decode, basic, m.Field)
		default:
			p.line("$i = $d.%s($i, &$v.%s)", m.Decode, m.Field)
		}
		p.line("$n = %d", n) // the case before may have fallen through
		if n+1 < len(members) && members[n+1].Key != "" {
			step, key := keyStep(members[n+1].Key)
			p.line("if $k = $d.Next($i); !$d.%s($k, %s) {\ncontinue\n}", step, key)
			p.line("$i = $k + len(%s)\nfallthrough", key)
		}
	}
	p.line("if $d.Leave($i) {\nreturn $i + 1\n}\n}\n}\nreturn $i\n},")
}

// basicType returns the predeclared type that a primitive handles, and reports whether t must be converted to it.
func basicType(primitive fingerprint.Primitive, t types.Type) (name string, converts bool) {
	name = strings.ToLower(string(primitive))
	return name, name != "" && !types.Identical(t, types.Universe.Lookup(name).Type())
}

// writeConditions has, for each test that can omit a member, the condition on its field under which it is written.
var writeConditions = map[fingerprint.Test]string{
	fingerprint.Nil: "%s != nil", fingerprint.Length: "len(%s) != 0", fingerprint.False: "%s", fingerprint.Zero: "%s != 0", fingerprint.NoText: `%s != ""`,
	fingerprint.IsZero: "!%s.IsZero()", fingerprint.IsDefined: "%s.IsDefined()",
}

// membersPerReserve is the number of members for which one call of briskcode's Encoder.Room makes space.
const membersPerReserve = 16

func (p *printer) printEncoder(name string, members []plan.Member) {
	p.line("Encode: func($e *$Encoder, $i int, $v *%s) int {", name)
	if slices.ContainsFunc(members, isEncodedByEngine) {
		p.line("$s := $StructAt($v)")
	}
	// The byte before a key is a variable only until some member has surely been written.
	separator, variable := "'{'", p.local("sep")
	if members[0].Omit != "" {
		separator = variable
		p.line("$sep := byte('{')")
	}
	for n, m := range members {
		if n%membersPerReserve == 0 {
			p.line("$i = $e.Room($i)")
		}
		nextSeparator, update := "_", ""
		if separator == variable {
			nextSeparator, update = variable, "\n"+variable+" = ','"
		}
		switch m.Omit {
		case fingerprint.Unknown:
			p.line("$i, %s = $m[%d].EncodeWhole($e, $i, %s, $s)", nextSeparator, n, separator)
		case "":
			p.line("$i = %s", p.encodeCall(n, m, separator))
			separator = "','"
		default:
			p.line("if "+writeConditions[m.Omit]+" {\n$i = %s%s\n}", p.sprintf("$v.%s", m.Field), p.encodeCall(n, m, separator), update)
		}
	}
	if separator == variable {
		p.line("if $sep == '{' {\n$i = $e.Byte($i, '{')\n}")
	}
	p.line("return $e.Byte($e.Room($i), '}')\n},")
}

// encodeCall returns the call that writes member n after a separator.
func (p *printer) encodeCall(n int, m plan.Member, separator string) string {
	step, key := keyStep(m.Key)
	afterKey, value := p.sprintf("$e.%s($i, %s, %s)", step, separator, key), p.sprintf("$v.%s", m.Field)
	switch {
	case isEncodedByEngine(m) && m.Indirect:
		return p.sprintf("$m[%d].EncodeTarget($e, %s, $s)", n, afterKey)
	case isEncodedByEngine(m):
		return p.sprintf("$m[%d].Encode($e, %s, $s)", n, afterKey)
	case m.Indirect:
		value = "*" + value
	}
	if basic, converts := basicType(m.Encode, m.Type); converts {
		value = basic + "(" + value + ")"
	}
	return p.sprintf("$e.%s(%s, %s)", m.Encode, afterKey, value)
}
