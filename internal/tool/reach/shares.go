package reach

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/wholebuild"
)

// shares divides the time of a profile. Each sample counts once: here, or in the time of one library.
type shares struct {
	total time.Duration
	// callbacks is the time of other code that a library has called, such as a MarshalJSON method or a reader.
	callbacks time.Duration
	collector time.Duration
	rest      time.Duration

	// foreign has the time of the samples that ran code which is not in the program, by the name of the outermost such code.
	foreign map[string]time.Duration
	// inForeignPackages is the part of that time for which a whole package is missing.
	inForeignPackages time.Duration
	// ofWholeBuild is set if a forwarded package has called the engine.
	ofWholeBuild bool
}

// attribute adds the time of each sample to the library or the other share to which it belongs.
func (p *program) attribute(samples []sample) *shares {
	s := &shares{foreign: map[string]time.Duration{}}
	for _, each := range samples {
		w := walker{program: p}
		for _, f := range slices.Backward(each.stack) {
			w.enter(f)
		}
		s.total += each.time
		switch {
		case w.collects:
			s.collector += each.time
		case w.owner != nil:
			w.owner.time += each.time
		case w.calledBack:
			s.callbacks += each.time
		default:
			s.rest += each.time
		}
		if name := cmp.Or(w.foreignPackage, w.foreignFunction); name != "" {
			s.foreign[name] += each.time
		}
		if w.foreignPackage != "" {
			s.inForeignPackages += each.time
		}
		s.ofWholeBuild = s.ofWholeBuild || w.forwarded
	}
	return s
}

// A walker follows one stack from its outermost call inwards.
type walker struct {
	*program
	// owner is the library whose work the current function does, or nil.
	owner *library

	calledBack, collects, forwarded bool
	foreignPackage, foreignFunction string
}

// collectorEntries are the functions of the runtime in which the work of the garbage collector starts.
var collectorEntries = []string{"gcBgMarkWorker", "gcAssistAlloc", "gcStart", "bgsweep", "bgscavenge", "_GC"}

func (w *walker) enter(f frame) {
	isEngine := isWithin(f.pkg, schema.Module+"/internal") || isWithin(f.pkg, wholebuild.PrivateModule)
	switch l := w.libraryOf(f); {
	case f.pkg == "runtime":
		w.collects = w.collects || slices.Contains(collectorEntries, f.function)
	case isEngine && w.owner != nil && wholebuild.Forwards(w.owner.path):
		w.forwarded = true
	case w.owner.isBuiltOn(f.pkg):
	case l != nil:
		w.owner = l
	case !isEngine:
		w.noteIfForeign(f)
		if w.owner != nil && w.isCallback(f) {
			w.owner, w.calledBack = nil, true
		}
	}
}

// libraryOf returns the library that has a function or has generated it, or nil.
func (p *program) libraryOf(f frame) *library {
	if l := p.libraryAt(f.pkg); l != nil {
		return l
	}
	for _, l := range p.libraries {
		if l.kind.generated != nil && l.kind.generated.MatchString(f.function) {
			return l
		}
	}
	return nil
}

// callbackMethod matches the methods through which libraries call the code of their users.
var callbackMethod = regexp.MustCompile(`\.(Read|Write|AppendText|(M|Unm)arshal(Text|JSON)|MarshalJSONTo|UnmarshalJSONFrom)$`)

// isCallback tells code that the owner runs for its user from code that it runs for itself, such as package reflect.
func (w *walker) isCallback(f frame) bool {
	each := w.packages[f.pkg]
	switch {
	case f.pkg == "time", f.pkg == "bytes", f.pkg == "strings":
		return false // The engine has its own code for times, and the libraries have buffers of their own.
	case w.owner.helpers[f.pkg]:
		return false
	case f.pkg == "main", callbackMethod.MatchString(f.function):
		return true
	case each == nil, each.Standard:
		return false
	}
	// The forwarded packages and briskjson need only the standard library. No library can import one of its importers.
	return w.owner.kind == ours || wholebuild.Forwards(w.owner.path) || each.isOwn() || slices.Contains(w.owner.importers, each)
}

// generatedInMain matches the functions that the toolchain adds to a main package, and those that no name refers to.
var generatedInMain = regexp.MustCompile(`^(main|init|glob|map|_.*)$`)

func (w *walker) noteIfForeign(f frame) {
	if f.pkg == "main" {
		name, _, _ := strings.Cut(strings.TrimPrefix(f.function, "(*"), ".")
		if name = strings.TrimSuffix(name, ")"); !w.inMain[name] && !generatedInMain.MatchString(name) {
			w.foreignFunction = cmp.Or(w.foreignFunction, "main."+name)
		}
		return
	}
	// A name without a slash may be that of a C function. The standard packages beneath a library
	// and within the runtime depend on the release of Go and on the build, which do not matter here.
	first, _, hasSlash := strings.Cut(f.pkg, "/")
	mayDiffer := first == "internal" || first == "runtime" || w.owner != nil && !strings.Contains(first, ".")
	if hasSlash && !mayDiffer && w.packages[f.pkg] == nil {
		w.foreignPackage = cmp.Or(w.foreignPackage, f.pkg)
	}
}

// checkOrigin fails if the profile is plainly that of another program. A missing function of package main
// is not enough for that, because the source may have changed since the profile was taken.
func (s *shares) checkOrigin() error {
	if s.inForeignPackages <= s.total/2 {
		return nil
	}
	return fmt.Errorf("the profile is of another program, or of a build with other flags:\n%s", s.describeForeign())
}

// describeForeign returns a sentence on the code that is in the profile but not in the program, unless there is next to none.
func (s *shares) describeForeign() string {
	var sum time.Duration
	var largest string
	for _, name := range slices.Sorted(maps.Keys(s.foreign)) {
		sum += s.foreign[name]
		if s.foreign[name] > s.foreign[largest] {
			largest = name
		}
	}
	if sum <= s.total/100 {
		return ""
	}
	return fmt.Sprintf("%s of its time is in code that these packages do not have, such as %s", s.percent(sum), largest)
}

func (s *shares) percent(part time.Duration) string {
	return fmt.Sprintf("%.1f%%", 100*part.Seconds()/s.total.Seconds())
}
