package migrate

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gocmd"
	"github.com/briskjson/briskjson/internal/tool/migrate/differences"
)

// This file reports how the converted calls of goccy, jsoniter, segmentio and sonic behave differently.

// directionOf tells whether a function of those libraries encodes or decodes values, if it does either.
func directionOf(member string) (direction schema.Direction, ok bool) {
	switch member {
	case "Marshal", "MarshalIndent", "MarshalNoEscape", "Append", "NewEncoder":
		return schema.Encoding, true
	case "Unmarshal", "UnmarshalFromString", "UnmarshalString", "UnmarshalNoEscape", "Parse", "NewDecoder":
		return schema.Decoding, true
	}
	return 0, false
}

// A callReporter is the state of that report for one module.
type callReporter struct {
	*migration
	mod *module
	// versions has the version of each library.
	versions map[string]string
	// untyped are the uses that values of unknown types may reach, and undecided the differences that those may show.
	untyped   []*use
	undecided map[*differences.Difference]bool
	// err is errRetry once a file is found that must keep its library.
	err error
}

// reportCalls reports the differences of each library at the calls to which they apply.
func (m *migration) reportCalls(mod *module) error {
	versions, err := m.libraryVersions(mod)
	if err != nil || len(mod.compared) == 0 {
		return err
	}
	if err := m.checkTypes(mod); err != nil {
		return err
	}
	r := &callReporter{migration: m, mod: mod, versions: versions, undecided: map[*differences.Difference]bool{}}
	for _, u := range mod.compared {
		r.reportUse(u)
	}
	if r.untyped != nil {
		r.reportAllStructs()
	}
	return r.err
}

// libraryVersions returns the version of each library that the module leaves, which is "" for a fork or a directory.
// It reports the versions that have not been compared with this library.
func (m *migration) libraryVersions(mod *module) (map[string]string, error) {
	type listedModule struct {
		moduleVersion // without a version if the module is not in the build
		Replace       *moduleVersion
	}
	versions := map[string]string{}
	for name := range mod.left {
		path := differences.Modules[name].Path
		if path == "" { // the standard library
			continue
		}
		listed, err := gocmd.List[listedModule](m.config(), mod.dir, "-m", "-json", path)
		if err != nil {
			return nil, err
		}
		used := "an unknown version of " + name
		for _, module := range listed {
			if built := cmp.Or(module.Replace, &module.moduleVersion); built.Path != path {
				used = strings.TrimSpace(built.Path+" "+built.Version) + " in place of " + name
			} else if built.Version != "" {
				versions[name], used = built.Version, name+" "+built.Version
			}
		}
		if library := (differences.Library{Name: name, Version: versions[name]}); !library.IsCompared() {
			m.differences.add(inFile(mod.file("go.mod")), "has %s, which was not compared with briskjson; this report goes by %s, and there may be other changes",
				used, strings.Join(library.Nearest(), ", "))
		}
	}
	return versions, nil
}

func (r *callReporter) reportUse(u *use) {
	var values []value
	var incomplete bool
	direction, handlesValues := directionOf(u.member)
	if handlesValues {
		values, incomplete = r.mod.valuesOf(u, direction)
	}
	if incomplete {
		r.untyped = append(r.untyped, u)
	}
	for _, v := range values {
		r.keepIfNeeded(u, v.contents.Places())
	}
	library := differences.Library{Name: u.library(), Version: r.versions[u.library()], Config: u.old().configs[u.config]}
	for _, d := range differences.Of(library) {
		switch {
		case d.Function != "" && d.Function != u.member:
		case d.Function != "" && !u.isCoder():
			r.differences.add(u.position(), "%s: %s", u, d.Text)
		case handlesValues && d.Direction == direction:
			for _, v := range values {
				r.reportValue(v, d)
			}
			if !d.DependsOnType() || incomplete && d.Common {
				verb := map[schema.Direction]string{schema.Encoding: "encoded", schema.Decoding: "decoded"}[direction]
				r.differences.add(nowhere, "in all that %s %s: %s", strings.TrimSpace(library.Name+" "+library.Version), verb, d.Text)
			} else if incomplete {
				r.undecided[d] = true
			}
		}
	}
}

// reportValue names the parts of a value to which a difference applies, if there are any.
func (r *callReporter) reportValue(v value, d *differences.Difference) {
	var names []string
	for _, at := range v.contents.Find(d) {
		if name := at.String(); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	// Where nearly every field is affected, a few examples are enough.
	const examples = 4
	list := strings.Join(names, ", ")
	if d.Common && len(names) > examples {
		list = fmt.Sprintf("%s and %d more", strings.Join(names[:examples], ", "), len(names)-examples)
	}
	if names != nil && (!d.NeedsOldValue || !v.isZero) {
		r.differences.add(v.function.position(), "%s: %s: %s", v.function, list, d.Text)
	}
}

// reportAllStructs is the fallback for the uses whose types are unknown. Any struct may
// reach those, so it examines every struct type in the sources, with all that it holds.
func (r *callReporter) reportAllStructs() {
	var calls messages
	for _, u := range r.untyped {
		calls.add(u.position(), "%s", u)
	}
	r.differences.add(nowhere, "the types at these calls are known only at run time, so the fields that are listed without a call may reach them; "+
		"check values of other types against the manual, docs/migrating.md:\n    %s", strings.Join(calls.lines(), "\n    "))
	var structs []types.Type
	for _, s := range r.mod.sources {
		for n := range ast.Preorder(s.syntax) {
			if literal, ok := n.(*ast.StructType); ok && s.info != nil && s.info.TypeOf(literal) != nil {
				structs = append(structs, s.info.TypeOf(literal))
			}
		}
	}
	contents := map[schema.Direction]differences.Contents{
		schema.Encoding: differences.ContentsOf(schema.Encoding, structs...), schema.Decoding: differences.ContentsOf(schema.Decoding, structs...),
	}
	for d := range r.undecided {
		for _, at := range contents[d.Direction].Find(d) {
			if at.Field != nil {
				r.differences.add(r.fset.PositionFor(at.Field.Pos(), false), "field %s: %s", at.Field.Name(), d.Text)
			}
		}
	}
	// Filtering first spares each use a search of all places.
	special := slices.DeleteFunc(contents[schema.Encoding].Places(), func(at differences.Place) bool { return !r.needs(at, jsoniter) && !r.needs(at, goccy) })
	for _, u := range r.untyped {
		r.keepIfNeeded(u, special)
	}
}

// needs reports whether only the given library can handle the value at a place, even after the migration.
func (r *callReporter) needs(at differences.Place, library string) bool {
	if !differences.NeedsLibrary(at.Type, library) {
		return false
	}
	// A field that a converted file declares as jsoniter's RawMessage or Number gets our type.
	return library != jsoniter || types.IsInterface(at.Type) || at.Field != nil && !r.sources[r.fset.PositionFor(at.Field.Pos(), false).Filename].isEdited()
}

// keepIfNeeded makes the file of a use keep its library, if one of the places needs that library.
func (r *callReporter) keepIfNeeded(u *use, places []differences.Place) {
	if at := slices.IndexFunc(places, func(at differences.Place) bool { return r.needs(at, u.library()) }); at >= 0 {
		r.restrictions[u.path] = &restriction{keepsAll: true, reason: fmt.Sprintf("only %s can handle %s", u.library(), places[at])}
		r.err = errRetry
	}
}
