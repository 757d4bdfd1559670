// Package emit prints a planned file as Go source, in format 2. It decides nothing.
package emit

import (
	"fmt"
	"go/format"
	"go/types"
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
)

// printer prints one file.
type printer struct {
	code
	names
	out *plan.Output
	// suffix keeps apart the names of several generated files in one package.
	suffix string
	// file is the variable that describes the file.
	file string
	// These are parameters and variables, which must hide none of the package's names.
	d, e, i, k, keys, m, n, p, s, sep, v string
	parameters                           map[string]string
}

// Source returns the file, and the paths that it imports.
func Source(out *plan.Output) (source []byte, imports []string, err error) {
	p := newPrinter(out)
	if len(out.Chosen) > 0 {
		p.printVersionCheck()
		p.printGuards()
		for _, t := range out.Chosen {
			p.printChosen(t)
		}
		p.printFile(p.printHeld())
	}
	var head code
	head.line("%s\n%s%s", load.Header, load.RecordPrefix, out.Record)
	if out.Constraint != nil {
		head.line("\n//go:build %s", out.Constraint)
	}
	head.line("\npackage %s", out.Package.Name())
	if len(p.imports) > 0 {
		head.line("")
		p.writeImports(&head)
	}
	source, err = format.Source(append(head.Bytes(), p.Bytes()...))
	if err != nil {
		return nil, nil, fmt.Errorf("%s: briskjson has written invalid Go, which is a fault of its own: %w", out.Name, err)
	}
	return source, slices.Sorted(maps.Keys(p.imports)), nil
}

func newPrinter(out *plan.Output) *printer {
	p := &printer{
		out: out, parameters: map[string]string{},
		names: names{pkg: out.Package, taken: map[string]bool{}, imports: map[string]string{}, actual: map[string]string{}},
	}
	for _, name := range append(types.Universe.Names(), out.Taken...) {
		p.taken[name] = true
	}
	for _, t := range out.Chosen {
		for _, parameter := range typeArguments(t.Type) {
			p.taken[parameter.String()] = true
		}
	}
	p.d, p.e, p.i, p.k, p.keys, p.m = p.fresh("d"), p.fresh("e"), p.fresh("i"), p.fresh("k"), p.fresh("keys"), p.fresh("m")
	p.n, p.p, p.s, p.sep, p.v = p.fresh("n"), p.fresh("p"), p.fresh("s"), p.fresh("sep"), p.fresh("v")
	// Names of files may differ only in characters that an identifier cannot have, so a checksum stands for the name.
	p.suffix = fmt.Sprintf("_%08x", crc32.ChecksumIEEE([]byte(out.Name)))
	p.file = p.fresh("briskjsonFile" + p.suffix)
	return p
}

func (p *printer) printGuards() {
	const hint = "changedSinceGeneration_RunBriskjsonAgain" // the compiler's message shows this name
	if len(p.out.Guards) > 0 {
		p.line("\n// These stop compiling when a field or a tag changes. Run briskjson again, as by go generate.")
	}
	for _, t := range p.out.Guards {
		var parameters []string
		for _, argument := range typeArguments(t) {
			parameter, _ := argument.(*types.TypeParam)
			// The comma at the end keeps a constraint such as *int from being read as a product.
			parameters = append(parameters, p.spell(parameter)+" "+p.spell(parameter.Constraint())+",")
		}
		if parameters == nil {
			p.line("\nfunc _() {")
		} else {
			p.line("\nfunc _[%s]() {", strings.Join(parameters, " "))
		}
		s, _ := t.Underlying().(*types.Struct)
		p.line("type %s = struct {\n%s\n}", hint, strings.Join(p.spellFields(s), "\n"))
		p.line("var _ %s = %s{}\n}", hint, p.spell(t))
	}
}

// printHeld prints the function that describes each held struct, and returns their names.
func (p *printer) printHeld() (names []string) {
	for _, t := range p.out.Held {
		title := "Struct"
		if named, ok := t.Type.(*types.Named); ok {
			title = named.Obj().Name()
		}
		names = append(names, p.fresh("describe_"+title+p.suffix))
		p.line("\nfunc %s() %s {", names[len(names)-1], p.support("Codec"))
		p.printCodec(t, nil)
	}
	return names
}

// printFile prints the variable that describes the file, with more parts than its containers.
func (p *printer) printFile(parts []string) {
	for _, t := range p.out.Containers {
		switch t := t.(type) {
		case *types.Slice:
			parts = append(parts, fmt.Sprintf("%s[%s]", p.support("Slice"), p.spell(t.Elem())))
		case *types.Map:
			parts = append(parts, fmt.Sprintf("%s[%s, %s]", p.support("Map"), p.spell(t.Key()), p.spell(t.Elem())))
		}
	}
	p.line("\nvar %s = %s{", p.file, p.support("File"))
	p.line("Name: %q,", p.out.Name)
	if p.out.Options != "" {
		p.line("Options: %q,", p.out.Options)
	}
	if p.out.Library != (plan.Function{}) {
		p.line("Library: %s,", p.function(p.out.Library))
	}
	if p.out.Stub {
		p.line("Stub: %s,", p.builtin("true"))
	}
	if len(parts) > 0 {
		p.line("Parts: func() []%s {\nreturn []%[1]s{\n%s,\n}\n},", p.builtin("any"), strings.Join(parts, ",\n"))
	}
	p.line("}")
}
