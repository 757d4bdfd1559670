package emit

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema/fingerprint"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
)

// This file prints the fast functions of a struct.

func isDecodedByEngine(m plan.Member) bool { return m.Decode == "" }
func isEncodedByEngine(m plan.Member) bool { return m.Encode == "" }

// keyStep returns the step that compares or writes a key, and the key with its quotes and colon.
func keyStep(key string) (step, text string) {
	switch text = `"` + key + `":`; {
	case len(text) <= 8:
		return "Key8", literal(text)
	case len(text) <= 16:
		return "Key16", literal(text)
	}
	return "Key32", literal(text)
}

// isExactly reports whether t is the predeclared type of a name.
func isExactly(t types.Type, name string) bool {
	return types.Identical(t, types.Universe.Lookup(name).Type())
}

// printDecoder prints a switch in which each case decodes a member, and falls through to the next if that one's key follows.
func (p *printer) printDecoder(name string, members []plan.Member) {
	p.line("Decode: func(%s *%s, %s int, %s *%s) int {", p.d, p.support("Decoder"), p.i, p.v, name)
	if slices.ContainsFunc(members, isDecodedByEngine) {
		p.line("%s := %s(%s)", p.s, p.support("StructAt"), p.v)
	}
	if slices.ContainsFunc(members[1:], func(m plan.Member) bool { return m.Key != "" }) {
		p.line("var %s int", p.k)
	}
	p.line("%s, %s := %s.Open(%[2]s, %[4]s, %[5]s)", p.n, p.i, p.d, p.keys, p.v)
	p.line("for ; %s >= 0; %[1]s, %s = %s.Member(%[2]s, %[4]s) {\nswitch %[1]s {", p.n, p.i, p.d, p.keys)
	for n, m := range members {
		p.line("case %d:\n%s = %s", n, p.i, p.decoding(n, m))
		if n+1 < len(members) && members[n+1].Key != "" {
			step, key := keyStep(members[n+1].Key)
			p.line("if %s = %s.Next(%s); !%[2]s.%[4]s(%[1]s, %[5]s) {\ncontinue\n}", p.k, p.d, p.i, step, key)
			p.line("%s = %s + len(%s)\nfallthrough", p.i, p.k, key)
		}
	}
	p.line("}\n}\nreturn %s\n},", p.i)
}

// decoding returns the call that decodes member n.
func (p *printer) decoding(n int, m plan.Member) string {
	if isDecodedByEngine(m) {
		return fmt.Sprintf("%s[%d].Decode(%s, %s, %s)", p.m, n, p.d, p.i, p.s)
	}
	pointer := "&" + p.v + "." + m.Field
	if basic := strings.ToLower(string(m.Decode)); !isExactly(m.Type, basic) {
		pointer = "(*" + basic + ")(" + pointer + ")"
	}
	return fmt.Sprintf("%s.%s(%s, %s)", p.d, m.Decode, p.i, pointer)
}

// keepers are the conditions on which a member is written, with a place for its field.
var keepers = map[fingerprint.Test]string{
	fingerprint.Nil: "%s != nil", fingerprint.Length: "len(%s) != 0", fingerprint.False: "%s", fingerprint.Zero: "%s != 0", fingerprint.NoText: `%s != ""`,
	fingerprint.IsZero: "!%s.IsZero()", fingerprint.IsDefined: "%s.IsDefined()",
}

// membersPerRoom is what Encoder.Room promises.
const membersPerRoom = 16

func (p *printer) printEncoder(name string, members []plan.Member) {
	p.line("Encode: func(%s *%s, %s int, %s *%s) int {", p.e, p.support("Encoder"), p.i, p.v, name)
	if slices.ContainsFunc(members, isEncodedByEngine) {
		p.line("%s := %s(%s)", p.s, p.support("StructAt"), p.v)
	}
	// The separator is a variable only until a member has surely been written.
	separator := "'{'"
	if members[0].Omit != "" {
		separator = p.sep
		p.line("%s := byte('{')", p.sep)
	}
	for n, m := range members {
		if n%membersPerRoom == 0 {
			p.line("%s = %s.Room(%[1]s)", p.i, p.e)
		}
		results, more := p.i+", _", ""
		if separator == p.sep {
			results, more = p.i+", "+p.sep, "\n"+p.sep+" = ','"
		}
		switch m.Omit {
		case fingerprint.Unknown:
			p.line("%s = %s[%d].EncodeWhole(%s, %s, %s, %s)", results, p.m, n, p.e, p.i, separator, p.s)
		case "":
			p.line("%s = %s", p.i, p.encoding(n, m, separator))
			separator = "','"
		default:
			p.line("if %s {\n%s = %s%s\n}", fmt.Sprintf(keepers[m.Omit], p.v+"."+m.Field), p.i, p.encoding(n, m, separator), more)
		}
	}
	if separator == p.sep {
		p.line("if %s == '{' {\n%s = %s.Byte(%[2]s, '{')\n}", p.sep, p.i, p.e)
	}
	p.line("return %s.Byte(%[1]s.Room(%s), '}')\n},", p.e, p.i)
}

// encoding returns the call that writes member n after a separator.
func (p *printer) encoding(n int, m plan.Member, separator string) string {
	step, key := keyStep(m.Key)
	at := fmt.Sprintf("%s.%s(%s, %s, %s)", p.e, step, p.i, separator, key)
	value := p.v + "." + m.Field
	switch {
	case isEncodedByEngine(m) && m.Indirect:
		return fmt.Sprintf("%s[%d].EncodeTarget(%s, %s, %s)", p.m, n, p.e, at, p.s)
	case isEncodedByEngine(m):
		return fmt.Sprintf("%s[%d].Encode(%s, %s, %s)", p.m, n, p.e, at, p.s)
	case m.Indirect:
		value = "*" + value
	}
	if basic := strings.ToLower(string(m.Encode)); !isExactly(m.Type, basic) {
		value = basic + "(" + value + ")"
	}
	return fmt.Sprintf("%s.%s(%s, %s)", p.e, m.Encode, at, value)
}
