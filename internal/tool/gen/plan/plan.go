// Package plan decides all that a generated file holds, and writes nothing.
//
// A [Run] chooses the types of each of its files, and then settles their methods together, since
// those depend on the structs that embed them. Each file then gives an [Output] for package emit.
// What JSON a type has is not decided here, but in package schema.
package plan

import (
	"cmp"
	"fmt"
	"go/build/constraint"
	"go/token"
	"go/types"
	"runtime"
	"slices"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// Run is the planning of some files in one program.
type Run struct {
	*load.Program

	views       map[types.Type]*view
	viewsByName map[string]*view
	// chosen has the types that any file has chosen, by the place of their names, and rewrites the paths of those files.
	chosen   map[token.Pos]*choice
	rewrites map[string]bool
	files    int
	// recorded has the profiles of the generated files that are only read.
	recorded map[*load.File]*schema.Profile
}

// NewRun returns a run with no files.
func NewRun(program *load.Program) *Run {
	return &Run{
		Program: program, views: map[types.Type]*view{}, viewsByName: map[string]*view{},
		chosen: map[token.Pos]*choice{}, rewrites: map[string]bool{}, recorded: map[*load.File]*schema.Profile{},
	}
}

// Job asks for one file.
type Job struct {
	Options Options
	// File is the input's name, or "" for the package.
	File string
	// Part narrows the package.
	Part Part
	// Output is the path to write.
	Output string
}

// Part is some of a package's files. Those that import "C" need an output of their own, which is built only with cgo.
type Part uint8

// The parts.
const (
	AllFiles Part = iota
	WithoutCgo
	WithCgo
)

// Input returns the input as the output records it.
func (j *Job) Input() string { return cmp.Or(j.File, ".") }

// File is the plan for one output.
type File struct {
	*Run
	Job     *Job
	Package *load.Package
	// Notes tell of what was skipped or left out. After any of the Errors, nothing must be written.
	Notes, Errors []string
	// PassedOver says that -all has left out a struct with nothing for JSON.
	PassedOver bool

	profile *schema.Profile
	// constraint is the file's build constraint, or nil.
	constraint constraint.Expr
	choices    []*choice
	// shadowed are the predeclared names that the package has taken over, in any build.
	shadowed map[string]bool

	members                    map[schema.Type]*schema.Members
	changed, impossible, needy *reach
	noted                      map[string]bool
}

// Choose begins the plan for a job in one of the program's roots.
func (r *Run) Choose(pkg *load.Package, job *Job) *File {
	r.files++
	r.rewrites[job.Output] = true
	f := &File{
		Run: r, Job: job, Package: pkg, profile: job.Options.profile(r.files),
		shadowed: shadowedIn(pkg), members: map[schema.Type]*schema.Members{}, noted: map[string]bool{},
	}
	f.changed, f.impossible = newReach(f.profile.Changes, f.parts), newReach(f.isImpossible, f.parts)
	f.needy = newReach(f.needsLibrary, f.partsWithoutAddress)
	f.choose()
	return f
}

// Settle decides what depends on all files of a run. A promoted method that loses fields is reported also if the
// run does not write it, as an error if the run is strict. That goes to the file that reporter gives for the
// struct's package, or to none if it gives nil.
func (r *Run) Settle(files []*File, strict bool, reporter func(*load.Package) *File) {
	dropOverlaps(files)
	r.protectEmbedders(files, strict, reporter)
}

// dropOverlaps lets a file named in this run keep its types from a package named too.
func dropOverlaps(files []*File) {
	for _, part := range files {
		for _, c := range part.choices {
			if part.Job.File != "" {
				part.chosen[c.name.Pos()] = c
			}
		}
	}
	for _, whole := range files {
		if whole.Job.File == "" {
			whole.choices = slices.DeleteFunc(whole.choices, func(c *choice) bool { return whole.chosen[c.name.Pos()].file.Job.File != "" })
		}
	}
}

// Types returns the chosen types.
func (f *File) Types() (names []*types.TypeName) {
	for _, c := range f.choices {
		names = append(names, c.name)
	}
	return names
}

// IsChosen reports whether any file of the run has chosen a type.
func (r *Run) IsChosen(name *types.TypeName) bool { return r.chosen[name.Pos()] != nil }

// HasPromotableMethods reports whether a chosen type gets a method that a struct could inherit.
func (f *File) HasPromotableMethods() bool {
	return slices.ContainsFunc(f.choices, func(c *choice) bool { return c.methods != 0 })
}

// MayPromote reports whether a struct may inherit a generated method by embedding the type with that name.
func (r *Run) MayPromote(pkg *load.Package, name string) bool {
	declared, ok := pkg.Types.Scope().Lookup(name).(*types.TypeName)
	if !ok {
		return false
	}
	t := unpointed(declared.Type())
	return r.gets(t, promotable) || len(embeddedIn(t)) > 0
}

// ChangesMethods reports whether a chosen type is to have other methods beside BriskJSON than it has now.
func (f *File) ChangesMethods() bool {
	return slices.ContainsFunc(f.choices, func(c *choice) bool {
		return slices.ContainsFunc(promotable.Signatures(), func(s schema.Signature) bool {
			return c.methods.Has(s.Method) != (f.GeneratedMethod(asNamed(c.typ), s.Name) != nil)
		})
	})
}

func (f *File) message(pos token.Pos, format string, args ...any) string {
	p := f.Fset.Position(pos)
	return fmt.Sprintf("%s:%d: %s", load.Relative(p.Filename), p.Line, fmt.Sprintf(format, args...))
}

func (f *File) note(pos token.Pos, format string, args ...any) {
	f.Notes = append(f.Notes, f.message(pos, format, args...))
}

func (f *File) fail(pos token.Pos, format string, args ...any) {
	if text := f.message(pos, format, args...); !slices.Contains(f.Errors, text) {
		f.Errors = append(f.Errors, text)
	}
}

// show returns t as a message should name it.
func (f *File) show(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string {
		if p == f.Package.Types {
			return ""
		}
		return p.Name()
	})
}

// remedy returns the usual advice for source that cannot be read, unless this command may be at fault.
func (f *File) remedy(usual string) string {
	newer := f.NewerGo()
	if newer == "" {
		return usual
	}
	return fmt.Sprintf("this briskjson was built with %s, which is older than your %s; rebuild it, or run it as go tool briskjson; "+
		"if the source does not compile, %s", runtime.Version(), newer, usual)
}

// AndMore names a type and counts some others.
func AndMore(first string, others int) string {
	if others == 0 {
		return "type " + first
	}
	return fmt.Sprintf("type %s and %d more", first, others)
}
