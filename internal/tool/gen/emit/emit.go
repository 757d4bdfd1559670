// Package emit is the generator's third step. It prints a planned file as Go source, and decides nothing.
package emit

import (
	"bytes"
	"fmt"
	"go/format"
	"go/token"
	"go/types"
	"hash/crc32"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
)

// printer prints one file.
type printer struct {
	bytes.Buffer
	names
	out *plan.Output
	// suffix keeps the names of several generated files in one package apart.
	suffix string
	// locals has the name given to each parameter or variable, which must not hide a name of the package.
	locals map[string]string
}

var placeholder = regexp.MustCompile(`\$\w+`)

// sprintf is like fmt.Sprintf. In the format, a $ before a lower-case name stands for that parameter or variable,
// and before an upper-case one for that name of package briskcode.
func (p *printer) sprintf(format string, args ...any) string {
	return fmt.Sprintf(placeholder.ReplaceAllStringFunc(format, func(name string) string {
		if name = name[1:]; token.IsExported(name) {
			return p.qualified(plan.Function{Path: plan.SupportPath, Name: name})
		}
		return p.local(name)
	}), args...)
}

// line prints a line, with the format of [printer.sprintf].
func (p *printer) line(format string, args ...any) { p.WriteString(p.sprintf(format, args...) + "\n") }

func (p *printer) local(name string) string {
	if p.locals[name] == "" {
		p.locals[name] = p.fresh(name)
	}
	return p.locals[name]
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
		p.printFile(p.printNested())
	}
	// The head is printed last, when the imports are known.
	head := load.Header + "\n" + load.RecordPrefix + out.Record + "\n"
	if out.Constraint != nil {
		head += "\n//go:build " + out.Constraint.String() + "\n"
	}
	head += "\npackage " + out.Package.Name() + "\n"
	if len(p.imports) > 0 {
		head += "\n" + p.importDeclaration()
	}
	source, err = format.Source([]byte(head + p.String()))
	if err != nil {
		return nil, nil, fmt.Errorf("%s: briskjson has written invalid Go, which is a fault of its own: %w", out.Name, err)
	}
	return source, slices.Sorted(maps.Keys(p.imports)), nil
}

func newPrinter(out *plan.Output) *printer {
	p := &printer{
		out: out, locals: map[string]string{},
		names: names{pkg: out.Package, taken: map[string]bool{}, imports: map[string]string{}, actual: map[string]string{}},
	}
	for _, name := range append(types.Universe.Names(), out.Declared...) {
		p.taken[name] = true
	}
	for _, t := range out.Chosen {
		for _, parameter := range typeArguments(t.Type) {
			p.taken[parameter.String()] = true
		}
	}
	// These are reserved first, so that an import with the same name is the one to be renamed.
	for name := range strings.FieldsSeq("d e i k keys m n p s sep v") {
		p.local(name)
	}
	// Names of files may differ only in characters that an identifier cannot have, so a checksum stands for the name.
	p.suffix = fmt.Sprintf("_%08x", crc32.ChecksumIEEE([]byte(out.Name)))
	p.locals["file"] = p.fresh("briskjsonFile" + p.suffix)
	return p
}

// printGuards prints, for each guarded struct, an assignment to a copy of its fields.
func (p *printer) printGuards() {
	const hint = "changedSinceGeneration_RunBriskjsonAgain" // the compiler's message shows this name
	if len(p.out.Guards) > 0 {
		p.line("\n// These stop compiling when a field or a tag changes. Run briskjson again, as by go generate.")
	}
	for _, t := range p.out.Guards {
		var parameters []string
		for _, argument := range typeArguments(t) {
			// The comma at the end keeps a constraint such as *int from being read as a product.
			parameters = append(parameters, p.typeString(argument)+" "+p.typeString(argument.(*types.TypeParam).Constraint())+",")
		}
		if parameters == nil {
			p.line("\nfunc _() {")
		} else {
			p.line("\nfunc _[%s]() {", strings.Join(parameters, " "))
		}
		p.line("type %s = struct {\n%s\n}", hint, strings.Join(p.fieldStrings(t.Underlying().(*types.Struct)), "\n"))
		p.line("var _ %s = %s{}\n}", hint, p.typeString(t))
	}
}

// printNested prints the function that describes each nested struct, and returns their names.
func (p *printer) printNested() (names []string) {
	for _, t := range p.out.Nested {
		title := "Struct"
		if named, ok := t.Type.(*types.Named); ok {
			title = named.Obj().Name()
		}
		names = append(names, p.fresh("describe_"+title+p.suffix))
		p.line("\nfunc %s() $Codec {", names[len(names)-1])
		p.printCodec(t, nil)
	}
	return names
}

// printFile prints the variable that describes the file. Its parts are the given functions, and one for each container.
func (p *printer) printFile(parts []string) {
	for _, t := range p.out.Containers {
		switch t := t.(type) {
		case *types.Slice:
			parts = append(parts, p.sprintf("$Slice[%s]", p.typeString(t.Elem())))
		case *types.Map:
			parts = append(parts, p.sprintf("$Map[%s, %s]", p.typeString(t.Key()), p.typeString(t.Elem())))
		}
	}
	p.line("\nvar $file = $File{")
	p.line("Name: %q,", p.out.Name)
	if p.out.Options != "" {
		p.line("Options: %q,", p.out.Options)
	}
	if p.out.Library != (plan.Function{}) {
		p.line("Library: %s,", p.qualified(p.out.Library))
	}
	if p.out.Stub {
		p.line("Stub: %s,", p.builtin("true"))
	}
	if len(parts) > 0 {
		p.line("Parts: func() []%s {\nreturn []%[1]s{\n%s,\n}\n},", p.builtin("any"), strings.Join(parts, ",\n"))
	}
	p.line("}")
}
