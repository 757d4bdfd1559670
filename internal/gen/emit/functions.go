package emit

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/gen/plan"
	"github.com/briskjson/briskjson/internal/outline"
)

// This file prints the fast functions of a struct. They are all calls, since the time to compile
// them goes by their size.

func (p *printer) printDecoder(name string, members []plan.Member) {
	p.line("Decode: func(%s *%s, %s int, %s *%s) int {", p.d, p.support("Decoder"), p.i, p.v, name)
	p.line("%s, %s := %s.Open(%s, %[2]s)", p.n, p.i, p.m, p.d)
	p.line("for %s >= 0 {", p.n)
	byEngine := fmt.Sprintf("%s, %s = %s.Decode(%s, %[2]s, %[1]s, %[5]s)", p.n, p.i, p.m, p.d, p.v)
	if !slices.ContainsFunc(members, func(m plan.Member) bool { return m.Decode != "" }) {
		p.line("%s\n}\nreturn %s\n},", byEngine, p.i)
		return
	}
	p.line("switch %s {", p.n)
	for n, m := range members {
		if m.Decode == "" {
			continue
		}
		pointer := "&" + p.v + "." + m.Field
		if basic := strings.ToLower(string(m.Decode)); !isExactly(m.Type, basic) {
			pointer = "(*" + basic + ")(" + pointer + ")"
		}
		p.line("case %d:\n%s = %s.%s(%[2]s, %[5]s)", n, p.i, p.d, m.Decode, pointer)
	}
	p.line("default:\n%s\ncontinue\n}", byEngine)
	p.line("%s, %s = %s.Next(%s, %[2]s, %[1]s)", p.n, p.i, p.m, p.d)
	p.line("}\nreturn %s\n},", p.i)
}

// isExactly reports whether t is the predeclared type of a name.
func isExactly(t types.Type, name string) bool {
	return types.Identical(t, types.Universe.Lookup(name).Type())
}

// keepers are the conditions on which a member is written, with a place for its field.
var keepers = map[outline.Test]string{
	outline.Nil: "%s != nil", outline.Length: "len(%s) != 0", outline.False: "%s", outline.Zero: "%s != 0", outline.NoText: `%s != ""`,
	outline.IsZero: "!%s.IsZero()", outline.IsDefined: "%s.IsDefined()",
}

func (p *printer) printEncoder(name string, members []plan.Member) {
	p.line("Encode: func(%s *%s, %s int, %s *%s) int {", p.e, p.support("Encoder"), p.i, p.v, name)
	for n, m := range members {
		field := p.v + "." + m.Field
		step, value := "Encode", p.v
		if m.Encode != "" {
			if step, value = string(m.Encode), field; m.Indirect {
				value = "*" + value
			}
			if basic := strings.ToLower(step); !isExactly(m.Type, basic) {
				value = basic + "(" + value + ")"
			}
		}
		write := fmt.Sprintf("%s = %s.%s(%s, %[1]s, %[5]d, %[6]s) // %[7]q", p.i, p.m, step, p.e, n, value, m.Key)
		switch m.Omit {
		case "":
			p.line("%s", write)
		case outline.Unknown:
			p.line("if !%s.Omits(%d, %s) {\n%s\n}", p.m, n, p.v, write)
		default:
			p.line("if %s {\n%s\n}", fmt.Sprintf(keepers[m.Omit], field), write)
		}
	}
	p.line("return %s.Close(%s, %s, %s)\n},", p.m, p.e, p.i, p.v)
}
