package gen

import (
	"go/ast"
	"go/build/constraint"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/gen/load"
)

// choice is a type that gets methods.
type choice struct {
	name *types.TypeName
	// typ is the type, instantiated with its own parameters if it has any.
	typ              types.Type
	encodes, decodes bool
	// custom says that options make its JSON differ from that of encoding/json.
	custom bool
	// std says which of promotable it gets.
	std map[string]bool
}

var stdMethods = []string{"MarshalJSON", "UnmarshalJSON"}

// promotable are the generated methods that others would call for a struct that embeds the type.
var promotable = slices.Concat(stdMethods, []string{"MarshalEasyJSON", "UnmarshalEasyJSON", "MarshalJSONBuf"})

// directives are what a type's comments ask for.
type directives struct{ json, skip, noEncoder, noDecoder bool }

func (g *generator) readDirectives(groups ...*ast.CommentGroup) (d directives) {
	for _, group := range groups {
		if group == nil {
			continue
		}
		for _, comment := range group.List {
			for line := range strings.Lines(strings.TrimSuffix(comment.Text[2:], "*/")) {
				g.readDirective(&d, comment.Pos(), strings.TrimLeft(line, " \t*"))
			}
		}
	}
	return d
}

func (g *generator) readDirective(d *directives, pos token.Pos, line string) {
	if at := strings.Index(line, "ffjson:"); at >= 0 {
		line = line[at:] // ffjson finds its directives anywhere
	}
	tool, rest, _ := strings.Cut(line, ":")
	words := strings.Fields(rest)
	if len(words) == 0 || tool != "briskjson" && tool != "easyjson" && tool != "ffjson" {
		return
	}
	switch words[0] {
	case "json":
		d.json = true
	case "skip", "ignore", "skipencoder", "skipdecoder": // ffjson takes the last two for skip as well
		d.skip = true
	case "noencoder":
		d.noEncoder = true
	case "nodecoder":
		d.noDecoder = true
	default:
		if tool == "briskjson" && strings.HasPrefix(rest, words[0]) {
			g.fail(pos, "unknown directive briskjson:%s; use json, skip, noencoder or nodecoder", words[0])
		}
	}
}

// choose finds the types that the job asks for.
func (g *generator) choose() {
	var err error
	if g.constraint, err = g.options.constraint(); err != nil {
		g.errors = append(g.errors, err.Error())
	}
	for _, file := range g.pkg.Files {
		switch {
		case file.Generated:
		case g.job.file == "" && !file.IsTest() || filepath.Base(file.Path) == g.job.file:
			if g.job.file != "" {
				g.inheritConstraint(file)
			}
			g.chooseFrom(file)
		case file.SyntaxError != nil && !file.IsTest():
			g.notes = append(g.notes, Relative(file.SyntaxError.Error())+"; methods after that point may have been missed; "+g.remedy("mend the syntax"))
		}
	}
}

// inheritConstraint keeps the output out of every build that lacks its input.
func (g *generator) inheritConstraint(input *load.File) {
	needs := []constraint.Expr{input.Constraint}
	if input.UsesCgo {
		needs = append(needs, &constraint.TagExpr{Tag: "cgo"})
	}
	for _, need := range needs {
		if !g.Implies(g.constraint, need) {
			g.constraint = load.And(g.constraint, need)
		}
	}
}

func (g *generator) chooseFrom(file *load.File) {
	if file.SyntaxError != nil {
		g.errors = append(g.errors, Relative(file.SyntaxError.Error())+"; "+g.remedy("mend the syntax, then run briskjson again"))
		return
	}
	for _, decl := range file.Syntax.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok || group.Tok != token.TYPE {
			continue
		}
		for _, spec := range group.Specs {
			spec, _ := spec.(*ast.TypeSpec)
			name, _ := g.pkg.Types.Scope().Lookup(spec.Name.Name).(*types.TypeName)
			d := g.readDirectives(group.Doc, spec.Doc)
			if name == nil || d.skip || !d.json && (!g.options.All || name.IsAlias() || structOf(name.Type()) == nil) {
				continue
			}
			// What can be JSON depends on the options, so only the type's own file may judge it.
			if g.isTaken(name) {
				continue
			}
			// A directive above a whole group passes over what it cannot apply to.
			insist := d.json && (len(group.Specs) == 1 || g.readDirectives(spec.Doc).json)
			if pos, reason := g.unfit(name, file); reason == "" {
				g.add(name, d)
			} else if insist {
				g.fail(pos, "type %s%s", name.Name(), reason)
			} else {
				g.note(pos, "skipped type %s%s", name.Name(), reason)
			}
		}
	}
}

// isTaken reports whether another generated file has the type's code.
func (g *generator) isTaken(name *types.TypeName) bool {
	if name.IsAlias() || asNamed(name.Type()) == nil {
		return false
	}
	other := g.generatedMethod(asNamed(name.Type()), "BriskJSON")
	taken := other != nil && g.keepsOwner(other, name)
	if taken && g.job.file != "" {
		g.note(name.Pos(), "skipped type %s: %s has code for it already; delete one of the two generated files", name.Name(), filepath.Base(other.Path))
	}
	return taken
}

// unfit says where and why a type cannot get methods, with the remedy, or returns "".
func (g *generator) unfit(name *types.TypeName, file *load.File) (token.Pos, string) {
	t := name.Type()
	switch t.Underlying().(type) {
	case *types.Struct, *types.Slice, *types.Array, *types.Map:
	default:
		return name.Pos(), ": only a struct, slice, array or map can have generated code; remove the directive"
	}
	if name.IsAlias() {
		return name.Pos(), ": an alias cannot have methods; put the directive on the type that it names"
	}
	if !g.Implies(g.constraint, file.Constraint) {
		return name.Pos(), ": its file is built only for " + file.Constraint.String() + "; run briskjson on that file by name"
	}
	if own, _ := g.ownMember(t, "BriskJSON"); own != nil {
		return own.Pos(), ": it has a member named BriskJSON, which generated code needs; rename that"
	}
	if pos := g.OtherMethod(g.pkg, name.Name(), "BriskJSON", g.constraint); pos.IsValid() {
		return pos, ": it has a method named BriskJSON, which generated code needs; rename that"
	}
	if !g.reaches(g.impossible, t) {
		return name.Pos(), ""
	}
	field, bad := g.culprit(g.impossible, t)
	if field == nil {
		return name.Pos(), ": JSON cannot represent " + g.show(bad) + "; give it marshaling methods, or remove the directive"
	}
	return field.Pos(), ", field " + field.Name() + ": JSON cannot represent " + g.show(bad) + `; tag the field json:"-"`
}

func (g *generator) add(name *types.TypeName, d directives) {
	t := name.Type()
	var params []types.Type
	for p := range asNamed(t).TypeParams().TypeParams() {
		params = append(params, p)
	}
	if params != nil {
		t, _ = types.Instantiate(nil, t, params, false) // only validation can fail
	}
	c := &choice{
		name:    name,
		typ:     t,
		encodes: !d.noEncoder && !g.options.NoEncoder && g.marshalers(t, false) == 0,
		decodes: !d.noDecoder && !g.options.NoDecoder && g.unmarshalers(t) == 0,
		custom:  g.options.Compat != "" || g.reaches(g.custom, t),
		std:     map[string]bool{},
	}
	switch {
	case g.easyjson():
		// easyjson wrote these whatever other methods the type had or inherited.
		c.encodes = !d.noEncoder && !g.options.NoEncoder && !g.declaresAny(t, "MarshalEasyJSON", "MarshalWire")
		c.decodes = !d.noDecoder && !g.options.NoDecoder && !g.declaresAny(t, "UnmarshalEasyJSON", "UnmarshalWire")
		c.std["MarshalEasyJSON"], c.std["UnmarshalEasyJSON"] = c.encodes, c.decodes
	case g.ffjson():
		c.encodes = !d.noEncoder && !g.options.NoEncoder && g.marshalers(t, true)&^textMethods == 0 && !g.declaresAny(t, "MarshalJSONBuf")
		c.decodes = !d.noDecoder && !g.options.NoDecoder && g.unmarshalers(t)&^textMethods == 0
		c.std["MarshalJSONBuf"] = c.encodes
	}
	if !c.encodes && !c.decodes {
		return
	}
	if !g.options.NoStdMarshalers && (g.options.asksForStdMethods() || c.custom) {
		// A MarshalJSON would take the place of any marshaler on the pointer, too.
		c.std["MarshalJSON"], c.std["UnmarshalJSON"] = c.encodes && (g.options.Compat != "" || g.marshalers(t, true) == 0), c.decodes
		for _, method := range stdMethods {
			if own, _ := g.ownMember(t, method); own != nil {
				c.std[method] = false
			}
		}
	}
	g.yieldToOtherBuilds(c)
	if !d.json && !c.custom && !c.std["MarshalJSON"] && !c.std["UnmarshalJSON"] && len(g.layoutOf(t).members) == 0 {
		g.passedOver = true
		return
	}
	g.chosen, g.byName[name], g.planned[name] = append(g.chosen, c), c, c
}

// yieldToOtherBuilds withholds the methods that a test or another build declares by hand.
func (g *generator) yieldToOtherBuilds(c *choice) {
	for _, method := range promotable {
		pos := g.OtherMethod(g.pkg, c.name.Name(), method, g.constraint)
		if !c.std[method] || !pos.IsValid() {
			continue
		}
		if c.custom && g.generatedMethod(asNamed(c.typ), method) != nil {
			// Taking it away would change the JSON of the builds that work.
			g.note(pos, "type %s: the builds that have this %s clash with the generated one", c.name.Name(), method)
			continue
		}
		c.std[method] = false
		if c.custom {
			g.fail(pos, "type %s: only some builds have this %s, and the others need a generated one; declare it in all, or use -build_tags to generate for the others",
				c.name.Name(), method)
		} else {
			g.note(pos, "type %s gets no %s, since some builds have this one", c.name.Name(), method)
		}
	}
}

// generatedMethod returns the generated file that gives t the method, or nil.
func (in *inspector) generatedMethod(t *types.Named, name string) *load.File {
	for m := range t.Origin().Methods() {
		if file := in.FileAt(m.Pos()); m.Name() == name && file != nil && file.Generated {
			return file
		}
	}
	return nil
}

// keepsOwner reports whether another generated file will still have code for a type
// when it is made again, as it will not if the type has moved to another source file.
func (g *generator) keepsOwner(other *load.File, name *types.TypeName) bool {
	_, input, err := parseRecord(other.Record)
	inputs := []string{".", filepath.Base(g.FileAt(name.Pos()).Path)}
	return other.Path != g.job.output && (err != nil || slices.Contains(inputs, input))
}
