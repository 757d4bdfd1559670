package plan

import (
	"cmp"
	"go/build/constraint"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/schema/fingerprint"
)

// Output is all that a generated file holds.
type Output struct {
	// Name is the name of the file, and Record has the arguments that generate it.
	Name, Record string
	Package      *types.Package
	Constraint   constraint.Expr
	// Declared are the names that the package declares in any build. Shadowed are those that hide predeclared names.
	Declared []string
	Shadowed map[string]bool

	// Options, Library and Stub are the values of those fields of the briskcode.File.
	Options string
	Library Function
	Stub    bool

	// Guards are the structs that get a copy of their fields, which stops the build if they change.
	Guards []types.Type
	// Chosen types get a BriskJSON method. Nested are the other structs of the input that those hold.
	Chosen, Nested []Type
	// Containers are the slices and maps that get a typed function, as unnamed types.
	Containers []types.Type
}

// Function is one that generated code calls. The zero value is none.
type Function struct{ Path, Name string }

// Type is what is written for one type.
type Type struct {
	Type    types.Type
	Methods []Method
	// Covers says, by [schema.Direction], whether the generated code applies.
	Covers [2]bool
	// Parameters is the value of that field of the briskcode.Codec.
	Parameters string
	// Unexported has the selectors of the fields that the engine must set, but cannot reach by reflection.
	Unexported []string

	// HasNew reports that the type gets a function that allocates it. Functions says, by
	// [schema.Direction], whether it gets a function that decodes or encodes it.
	HasNew    bool
	Functions [2]bool
	Members   []Member
}

// Member says how the generated functions handle one member of a struct.
type Member struct {
	fingerprint.Member
	// Type is that of the scalar that Decode and Encode handle.
	Type types.Type
}

// Method is a generated method. Its body passes its parameter, if it has one, and a pointer to its receiver to the function Body.
type Method struct {
	schema.Signature
	// Implements names the interface, for the doc comment. Parameter is the name of the parameter.
	Implements, Parameter string
	OnPointer             bool
	Body                  Function
}

// Finish completes the plan after [Run.Settle]. It may add to the errors.
func (f *File) Finish() *Output {
	options := f.Options
	d := describer{File: f, seen: map[schema.Type]bool{}, out: &Output{
		Name: filepath.Base(f.Output), Record: options.Record(f.RecordedInput()), Package: f.Package.Types, Constraint: f.constraint,
		Declared: append(f.Package.Types.Scope().Names(), f.Package.OtherNames()...), Shadowed: f.shadowed,
		Options: strings.Join(Options{Options: options.Options}.Arguments(), " "), Stub: options.Stubs,
	}}
	// The generated functions use these predeclared names. Without the functions the JSON is the same, only slower.
	d.hasFunctions = !options.Stubs && !slices.ContainsFunc(strings.Fields("bool byte float64 int int32 int64 len new nil string uint64"),
		func(name string) bool { return f.shadowed[name] })
	for _, c := range f.chosenTypes {
		d.seen[f.view(c.typ)] = true
	}
	// Only package compatcode can call the methods of easyjson and ffjson.
	libraryMethods := newSearch(func(t schema.Type) bool { return f.profile.MethodsOf(t).OnPointer.Has(schema.Library) }, f.partsWithoutAddress)
	for _, c := range f.chosenTypes {
		d.describeChosen(c)
		if f.profile.IsLibrary() || libraryMethods.reaches(f.view(c.typ)) {
			d.out.Library = Function{compatPath, cmp.Or(f.profile.Library, "Methods")}
		}
	}
	d.out.limitFunctions()
	return d.out
}

// maxMembers limits the time to compile a file. The generated functions for this many members take about as long
// as the rest of a package that has several times as many.
const maxMembers = 4096

// limitFunctions takes the functions away from the narrowest structs of a very large file. The engine handles those,
// for which a generated function gains least.
func (o *Output) limitFunctions() {
	var structs []*Type
	for _, all := range [][]Type{o.Chosen, o.Nested} {
		for n := range all {
			if all[n].Functions != [2]bool{} {
				structs = append(structs, &all[n])
			}
		}
	}
	slices.SortStableFunc(structs, func(a, b *Type) int { return len(b.Members) - len(a.Members) })
	total := 0
	for _, t := range structs {
		if total > maxMembers {
			t.Functions = [2]bool{}
		}
		total += len(t.Members)
	}
}
