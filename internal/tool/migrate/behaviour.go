package migrate

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/migrate/differences"
)

// This file reports what changes for the users of the libraries that need no generated code.

// directionOf tells whether a function of a peer encodes or decodes values, if it does either.
func directionOf(member string) (direction schema.Direction, ok bool) {
	switch member {
	case "Marshal", "MarshalIndent", "MarshalNoEscape", "Append", "NewEncoder":
		return schema.Encoding, true
	case "Unmarshal", "UnmarshalFromString", "UnmarshalString", "UnmarshalNoEscape", "Parse", "NewDecoder":
		return schema.Decoding, true
	}
	return 0, false
}

// A comparison is the state of the report on one module.
type comparison struct {
	*migration
	*program
	versions map[string]string
	// unplaced are the differences of the uses whose values are not all known.
	unplaced map[*differences.Difference]bool
	// retreated says that a file must keep its library.
	retreated bool
}

// compareBehaviour reports the differences of each library at the calls that they concern.
func (m *migration) compareBehaviour(mod *module) error {
	versions, err := m.versionsIn(mod)
	if err != nil || len(mod.converted) == 0 {
		return err
	}
	var old []string
	for _, u := range mod.converted {
		old = append(old, u.peer.path())
	}
	packages, err := m.checkTypes(mod, slices.Compact(slices.Sorted(slices.Values(old))))
	if err != nil {
		return err
	}
	c := &comparison{migration: m, program: newProgram(packages), versions: versions, unplaced: map[*differences.Difference]bool{}}
	coders := slices.DeleteFunc(slices.Clone(mod.converted), func(u *use) bool { return !isCoder(u.member) })
	var untyped []*use
	for _, u := range mod.converted {
		if !c.compareUse(u, coders) {
			untyped = append(untyped, u)
		}
	}
	c.compareStructs(untyped)
	if c.retreated {
		return errRetreat
	}
	return nil
}

// compareUse reports whether it knew the types of all values that reach the use.
func (c *comparison) compareUse(u *use, coders []*use) bool {
	direction, handlesValues := directionOf(u.member)
	found := new(values)
	if handlesValues {
		found = c.valuesOf(u, direction, coders)
	}
	for _, v := range found.known {
		c.keepIfNeeded(u, v.contents.Places())
	}
	library := differences.Library{Name: u.peer.library, Version: c.versions[u.peer.library], Config: u.peer.configs[u.config]}
	for _, d := range differences.Of(library) {
		once := func() {
			c.differences.add(token.Position{}, "in all that %s: %s", describe(library, d.Direction), d.Text)
		}
		switch {
		case d.Functions != nil && !slices.Contains(d.Functions, u.member):
		case d.Functions != nil && u.member != "NewDecoder":
			c.differences.add(u.at(u.node.Pos()), "%s: %s", types.ExprString(u.node), d.Text)
		case !handlesValues || d.Direction != direction:
		case !d.DependsOnType():
			once()
		default:
			for _, v := range found.known {
				c.compareValue(v, d)
			}
			if found.incomplete && d.Common {
				once()
			} else if found.incomplete {
				c.unplaced[d] = true
			}
		}
	}
	return !found.incomplete
}

func describe(l differences.Library, direction schema.Direction) string {
	verb := map[schema.Direction]string{schema.Encoding: "encoded", schema.Decoding: "decoded"}[direction]
	return strings.TrimSpace(l.Name+" "+l.Version) + " " + verb
}

func (c *comparison) compareValue(v value, d *differences.Difference) {
	if d.Filled && v.isZero {
		return
	}
	var names []string
	for _, at := range v.contents.Find(d) {
		if name := nameOf(at); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	// A few fields stand for all where nearly every one is concerned.
	const examples = 4
	list := strings.Join(names, ", ")
	if d.Common && len(names) > examples {
		list = fmt.Sprintf("%s and %d more", strings.Join(names[:examples], ", "), len(names)-examples)
	}
	if names != nil {
		c.differences.add(v.call.source.at(v.call.Pos()), "%s: %s: %s", types.ExprString(v.call.Fun), list, d.Text)
	}
}

func nameOf(at differences.Place) string {
	if at.Field == nil {
		return "type " + types.TypeString(at.Type, (*types.Package).Name)
	}
	if owner, ok := at.Owner.(*types.Named); ok {
		return "field " + owner.Obj().Name() + "." + at.Field.Name()
	}
	return "field " + at.Field.Name()
}

// compareStructs stands in for the types that some uses do not show. Any struct may
// reach those, so it examines all of the named packages, with all that they hold.
func (c *comparison) compareStructs(untyped []*use) {
	if untyped == nil {
		return
	}
	var places remarks
	for _, u := range untyped {
		places.add(u.at(u.node.Pos()), "%s", types.ExprString(u.node))
	}
	c.differences.add(token.Position{}, "the types at these calls are known only at run time, so the fields that are listed without a call may reach them; "+
		"check values of other types against the manual, docs/migrating.md:\n    %s", strings.Join(places.lines(), "\n    "))
	structs := c.structs()
	contents := map[schema.Direction]differences.Contents{
		schema.Encoding: differences.ContentsOf(schema.Encoding, structs...), schema.Decoding: differences.ContentsOf(schema.Decoding, structs...),
	}
	for d := range c.unplaced {
		for _, at := range contents[d.Direction].Find(d) {
			if at.Field != nil {
				c.differences.add(c.fset.PositionFor(at.Field.Pos(), false), "field %s: %s", at.Field.Name(), d.Text)
			}
		}
	}
	held := slices.DeleteFunc(contents[schema.Encoding].Places(), func(at differences.Place) bool { return !c.needs(at, jsoniter) && !c.needs(at, goccy) })
	for _, u := range untyped {
		c.keepIfNeeded(u, held)
	}
}

// structs returns the struct types that the named packages spell.
func (p *program) structs() (all []types.Type) {
	for _, pkg := range p.packages {
		for _, s := range pkg.sources {
			for n := range ast.Preorder(s.syntax) {
				if spelt, ok := n.(*ast.StructType); ok && pkg.info.TypeOf(spelt) != nil {
					all = append(all, pkg.info.TypeOf(spelt))
				}
			}
		}
	}
	return all
}

// needs reports whether only a library can handle what stands at a place, also after the migration.
func (c *comparison) needs(at differences.Place, library string) bool {
	if !differences.NeedsLibrary(at.Type, library) {
		return false
	}
	// Where a converted file names jsoniter's RawMessage or Number, it gets ours.
	return library != jsoniter || types.IsInterface(at.Type) || at.Field != nil && c.edited[c.fset.PositionFor(at.Field.Pos(), false).Filename] == nil
}

// keepIfNeeded has the file of a use keep its library, if ours would give other JSON for a type that is made for that one.
func (c *comparison) keepIfNeeded(u *use, places []differences.Place) {
	if at := slices.IndexFunc(places, func(at differences.Place) bool { return c.needs(at, u.peer.library) }); at >= 0 {
		c.retreats[u.path] = &retreat{whole: true, reason: fmt.Sprintf("only %s can handle %s", u.peer.library, nameOf(places[at]))}
		c.retreated = true
	}
}
