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
	// Name is the file's, and Record the arguments that make it.
	Name, Record string
	Package      *types.Package
	Constraint   constraint.Expr
	// Taken are the names that the package declares in any build, and Shadowed those of them that hide predeclared ones.
	Taken    []string
	Shadowed map[string]bool

	// Options, Library and Stub are those of a briskcode.File.
	Options string
	Library Function
	Stub    bool

	// Guards are the structs that must stop the build if they change.
	Guards []types.Type
	// Chosen types get a BriskJSON method. Held are the other structs of the input that they lead to.
	Chosen, Held []Type
	// Containers are the slices and maps that get a typed function, as unnamed types.
	Containers []types.Type
}

// Function is one that generated code calls. The zero value is none.
type Function struct{ Path, Name string }

// Type is what is written for one type.
type Type struct {
	Type    types.Type
	Methods []Method
	// Covers tells the directions that are not left as they are without generated code.
	Covers [2]bool
	// Parameters and Hidden are those of a briskcode.Codec, the latter as selectors.
	Parameters string
	Hidden     []string

	// Allocates says that it gets a function for a new value, and Fast which fast functions it gets.
	Allocates bool
	Fast      [2]bool
	Members   []Member
}

// Member is what the fast functions do themselves for one member.
type Member struct {
	fingerprint.Member
	// Type is that of the scalar that Decode and Encode handle.
	Type types.Type
}

// Method is one whose body passes its parameter, if it has one, and a pointer to its receiver to a function.
type Method struct {
	schema.Signature
	// Contract is what it implements, and Parameter the name to give that.
	Contract, Parameter string
	OnPointer           bool
	Body                Function
}

// Output finishes the plan. It may add to the errors.
func (f *File) Output() *Output {
	options := f.Job.Options
	d := describer{File: f, seen: map[schema.Type]bool{}, out: &Output{
		Name: filepath.Base(f.Job.Output), Record: options.Record(f.Job.Input()), Package: f.Package.Types, Constraint: f.constraint,
		Taken: append(f.Package.Types.Scope().Names(), f.Package.OtherNames()...), Shadowed: f.shadowed,
		Options: strings.Join(Options{Options: options.Options}.Arguments(), " "), Stub: options.Stubs,
	}}
	// Speed is all that depends on these names.
	d.isFast = !options.Stubs && !slices.ContainsFunc(strings.Fields("bool byte float64 int int32 int64 len new nil string uint64"),
		func(name string) bool { return f.shadowed[name] })
	for _, c := range f.choices {
		d.seen[f.view(c.typ)] = true
	}
	for _, c := range f.choices {
		d.describeChosen(c)
		if f.profile.IsLibrary() || f.needy.from(f.view(c.typ)) {
			d.out.Library = Function{compatPath, cmp.Or(f.profile.Library, "Methods")}
		}
	}
	d.out.limitFunctions()
	return d.out
}

// maxFastMembers bounds the time to compile a file. The fast functions for this many members
// take about as long as the rest of a package that has several times as many.
const maxFastMembers = 4096

// limitFunctions leaves the narrowest structs of a very large file to the engine's loop, since a
// function gains least for those.
func (o *Output) limitFunctions() {
	var fast []*Type
	for _, all := range [][]Type{o.Chosen, o.Held} {
		for n := range all {
			if all[n].Fast != [2]bool{} {
				fast = append(fast, &all[n])
			}
		}
	}
	slices.SortStableFunc(fast, func(a, b *Type) int { return len(b.Members) - len(a.Members) })
	total := 0
	for _, t := range fast {
		if total > maxFastMembers {
			t.Fast = [2]bool{}
		}
		total += len(t.Members)
	}
}
