package gen

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/tool/gen/load"
	"github.com/briskjson/briskjson/internal/tool/gen/plan"
)

// job is one file to generate.
type job struct {
	plan.Job
	// plan is set once the types have been chosen.
	plan *plan.File
	// named reports that the user named the input, and did not only match it with a pattern.
	named bool
	// inOtherBuild reports that the current build lacks the output or its input, so that this run must leave it alone.
	inOtherBuild bool
	// line is the go:generate line that asks for the job, if it comes from one.
	line generateLine
}

// The output of a package is named after the package, with one of these endings.
const (
	usualSuffix = "_briskjson.go"
	// secondSuffix is used if the usual name belongs to the output of a file that is named after the package.
	secondSuffix = "_package_briskjson.go"
	// cgoSuffix is for the types in the files that import "C".
	cgoSuffix = "_package_cgo_briskjson.go"
)

// outputName returns the usual name of the output for a Go file.
func outputName(input string) string {
	if stem, ok := strings.CutSuffix(input, "_test.go"); ok {
		return stem + "_briskjson_test.go"
	}
	return strings.TrimSuffix(input, ".go") + usualSuffix
}

func (j *job) path(name string) string { return filepath.Join(j.Package.Dir, name) }

func (j *job) packageOutput(suffix string) string { return j.path(j.Package.Name + suffix) }

func (j *job) usualOutput() string {
	if j.Input == "" {
		return j.packageOutput(usualSuffix)
	}
	return j.path(outputName(j.Input))
}

// hasDefaultOutput reports whether the job needs no -w flag.
func (j *job) hasDefaultOutput() bool {
	return j.Output == j.usualOutput() || j.Input == "" && (j.Output == j.packageOutput(secondSuffix) || j.Part == plan.WithCgo)
}

// parts returns the job, and for a package that uses cgo a second job for the files that import "C".
func (j job) parts() []*job {
	if j.Input != "" {
		return []*job{&j}
	}
	j.Part = plan.WithoutCgo
	if len(j.Package.CgoFiles) == 0 {
		return []*job{&j}
	}
	withCgo := j
	withCgo.Part, withCgo.Output, withCgo.named = plan.WithCgo, j.packageOutput(cgoSuffix), false
	j.named = j.named && len(j.Package.GoFiles) > 0
	return []*job{&j, &withCgo}
}

// addJobs appends to jobs those of more that write to another file.
func addJobs(jobs []*job, more ...*job) []*job {
	for _, j := range more {
		if !slices.ContainsFunc(jobs, func(other *job) bool { return other.Output == j.Output }) {
			jobs = append(jobs, j)
		}
	}
	return jobs
}

// hasRun reports whether the job's output exists, whatever flags it was generated with.
func (j *job) hasRun() bool {
	return slices.ContainsFunc(slices.Concat(j.Package.Files, j.Package.OtherFiles), func(f *load.File) bool {
		_, input, _ := plan.ParseRecord(f.Record)
		// If the line uses the environment, that may name the output.
		return f.Generated && (f.Path == j.Output || j.line.varies && input == j.RecordedInput())
	})
}

// isDue reports whether this run is to bring the job's file up to date.
func (j *job) isDue() bool {
	if j.Role == plan.Sibling {
		return len(j.plan.Errors) > 0 || j.plan.ChangesMethods()
	}
	return j.Role == plan.Requested && !j.inOtherBuild
}

func (j *job) note(format string, args ...any) {
	j.plan.Notes = append(j.plan.Notes, fmt.Sprintf(format, args...))
}

func (j *job) fail(err error) { j.plan.Errors = append(j.plan.Errors, err.Error()) }
