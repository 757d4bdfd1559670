// Package plan is the generator's second step. It decides everything that a generated file holds, and writes nothing.
//
// [Run.Choose] picks the types of each file. [Run.Settle] then decides their methods for all files together,
// since those depend on the structs that embed the types. [File.Finish] gives the [Output] that package emit prints.
// The rules for the JSON of a type are not here, but in package schema.
package plan

import (
	"cmp"
	"fmt"
	"go/build/constraint"
	"go/token"
	"go/types"
	"maps"
	"runtime"
	"slices"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// Run is the planning of some files in one program.
type Run struct {
	*load.Program

	files []*File
	// outputs are the paths of those files. What they hold now does not count, since the run replaces it.
	outputs map[string]bool
	// chosen has the types that any file has chosen, by the position of their names.
	chosen map[token.Pos]*chosenType
	// recorded has the profiles of the generated files that the run only reads.
	recorded map[*load.File]*schema.Profile
	// profiles counts all profiles, to give each a number.
	profiles int

	views     map[types.Type]*view
	viewsByID map[string]*view
}

// NewRun returns a run with no files.
func NewRun(program *load.Program) *Run {
	return &Run{
		Program: program, views: map[types.Type]*view{}, viewsByID: map[string]*view{},
		chosen: map[token.Pos]*chosenType{}, outputs: map[string]bool{}, recorded: map[*load.File]*schema.Profile{},
	}
}

// Job asks for one file.
type Job struct {
	// Package is one of the program's roots.
	Package *load.Package
	// Input is the name of the file whose types get code, or "" for all files of the package that Part covers.
	Input   string
	Part    Part
	Options Options
	// Output is the path to write.
	Output string
	Role   Role
}

// Role says why a job takes part in a run. Whether a type may have MarshalJSON depends on the structs
// that embed it, so a run also plans files that the user did not ask for.
type Role uint8

// The roles.
const (
	Requested Role = iota // the user asked for it
	Sibling               // generated earlier in the same package, and rewritten only if its methods must change
	Pending               // a go:generate line will ask for it later; this run never writes it
)

// Part is a subset of a package's files. Those that import "C" need an output of their own, which is built only with cgo.
type Part uint8

// The parts.
const (
	AllFiles Part = iota
	WithoutCgo
	WithCgo
)

// RecordedInput returns the input as the output records it, which is "." for a package.
func (j *Job) RecordedInput() string { return cmp.Or(j.Input, ".") }

// File is the plan for one job.
type File struct {
	*Run
	*Job
	// Notes tell the user what was skipped or left out. If there are Errors, nothing must be written.
	Notes, Errors []string
	// SkippedEmpty reports that -all has left out a struct because it has no field for JSON.
	SkippedEmpty bool

	profile *schema.Profile
	// constraint is the file's build constraint, or nil.
	constraint  constraint.Expr
	chosenTypes []*chosenType
	// candidates are those, and the types that were asked for but need no code.
	candidates []*chosenType
	// shadowed are the predeclared names that the package redeclares, in any build.
	shadowed map[string]bool

	members map[schema.Type]*schema.Members
	// These search for a type whose JSON differs from that of encoding/json, and for one that can have no JSON.
	nonStandard, unsupported *search
	done                     map[string]bool
}

// Choose begins the plan for a job, by choosing its types. If a job that was not requested has errors,
// Choose leaves it out of the run and returns nil. The run that requests that job will report them.
func (r *Run) Choose(job *Job) *File {
	f := &File{
		Run: r, Job: job, profile: r.newProfile(job.Options),
		shadowed: shadowedIn(job.Package), members: map[schema.Type]*schema.Members{}, done: map[string]bool{},
	}
	f.nonStandard, f.unsupported = newSearch(f.profile.Changes, f.parts), newSearch(f.isUnsupported, f.parts)
	r.outputs[job.Output] = true
	f.choose()
	if job.Role != Requested {
		f.Notes = nil
		if len(f.Errors) > 0 {
			delete(r.outputs, job.Output)
			return nil
		}
	}
	r.files = append(r.files, f)
	return f
}

// Settle decides what depends on all files of the run. It also reports the structs that lose fields by inheriting
// a method which an earlier run generated: as errors if strict is set, and otherwise as notes.
func (r *Run) Settle(strict bool) {
	// A type that was chosen both with its file and with its package stays with the file.
	for _, f := range r.files {
		for _, c := range f.chosenTypes {
			if f.Input != "" {
				r.chosen[c.name.Pos()] = c
			}
		}
	}
	for _, f := range r.files {
		f.chosenTypes = slices.DeleteFunc(f.chosenTypes, func(c *chosenType) bool {
			return f.Input == "" && r.chosen[c.name.Pos()].file.Input != ""
		})
	}
	maps.DeleteFunc(r.chosen, func(_ token.Pos, c *chosenType) bool { return !slices.Contains(r.files, c.file) })
	r.protectEmbedders(strict)
	for _, f := range r.files {
		if f.Role == Requested {
			f.checkAccess()
		}
	}
}

// Types returns the chosen types.
func (f *File) Types() (names []*types.TypeName) {
	for _, c := range f.chosenTypes {
		names = append(names, c.name)
	}
	return names
}

// IsChosen reports whether any file of the run has chosen a type.
func (r *Run) IsChosen(name *types.TypeName) bool { return r.chosen[name.Pos()] != nil }

// HasPromotableMethods reports whether a chosen type gets a method that a struct could inherit.
func (f *File) HasPromotableMethods() bool {
	return slices.ContainsFunc(f.chosenTypes, func(c *chosenType) bool { return c.methods != 0 })
}

// MayPromote reports whether a struct may inherit a generated method by embedding the type with that name.
func (r *Run) MayPromote(pkg *load.Package, name string) bool {
	declared, ok := pkg.Types.Scope().Lookup(name).(*types.TypeName)
	if !ok {
		return false
	}
	t := deref(declared.Type())
	return r.gets(t, promotable) || len(embeddedIn(t)) > 0
}

// ChangesMethods reports whether any chosen type gains or loses a promotable method, compared with the code that it has now.
func (f *File) ChangesMethods() bool {
	return slices.ContainsFunc(f.chosenTypes, func(c *chosenType) bool { return c.methods != f.generatedMethods(c.typ) })
}

// firstTime reports whether this is the first call with that topic and subject.
func (f *File) firstTime(topic string, subject any) bool {
	key := fmt.Sprint(topic, " ", subject)
	done := f.done[key]
	f.done[key] = true
	return !done
}

func (f *File) message(pos token.Pos, format string, args ...any) string {
	return Line(f.Fset.Position(pos)) + ": " + fmt.Sprintf(format, args...)
}

// Line returns a position as messages show it, such as "api/user.go:12".
func Line(at token.Position) string { return fmt.Sprintf("%s:%d", load.Relative(at.Filename), at.Line) }

func (f *File) note(pos token.Pos, format string, args ...any) {
	f.Notes = append(f.Notes, f.message(pos, format, args...))
}

func (f *File) fail(pos token.Pos, format string, args ...any) {
	if text := f.message(pos, format, args...); !slices.Contains(f.Errors, text) {
		f.Errors = append(f.Errors, text)
	}
}

// typeName returns t as a message should name it.
func (f *File) typeName(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string {
		if p == f.Package.Types {
			return ""
		}
		return p.Name()
	})
}

// advice returns the usual advice for source that cannot be read. If the source may only be newer than this
// command's parser, the advice says so first.
func (f *File) advice(usual string) string {
	newer := f.NewerGo()
	if newer == "" {
		return usual
	}
	return fmt.Sprintf("this briskjson was built with %s, which is older than your %s; rebuild it, or run it as go tool briskjson; "+
		"if the source does not compile, %s", runtime.Version(), newer, usual)
}

// AndMore returns a phrase such as "type T and 2 more".
func AndMore(first string, others int) string {
	if others == 0 {
		return "type " + first
	}
	return fmt.Sprintf("type %s and %d more", first, others)
}
