package table

import (
	"bytes"
	"cmp"
	"errors"
	"iter"
	"maps"
	"slices"

	"github.com/briskjson/briskjson/bench/internal/call"
	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/workload"
)

var (
	errNoCall = errors.New("lacks the call")
	errCount  = errors.New("gives more or fewer results than encoding/json")
)

// separator joins a case's documents into the one text of a workload. No JSON has this byte.
const separator = "\x00"

// A Case is a row with a call of its own, which goes through many documents.
// A single one would be learnt by the branch predictor, and by the libraries' caches.
type Case struct {
	Name string
	Load func() ([][]byte, error)
	Call call.Call
}

// BothWays returns the cases name-decode and name-encode, for Unmarshal and Marshal on a T.
func BothWays[T any](name string, load func() ([][]byte, error)) []Case {
	return []Case{{name + "-decode", load, call.Unmarshal[T]}, {name + "-encode", load, call.Marshal[T]}}
}

// With returns t with a further group of rows.
func (t Table) With(group workload.Group, cases ...Case) Table {
	tasks := map[string]task{}
	maps.Copy(tasks, t.tasks)
	t.tasks, t.Workloads = tasks, slices.Clone(t.Workloads)
	for _, c := range cases {
		t.tasks[c.Name] = c.task
		t.Workloads = append(t.Workloads, workload.Workload{Name: c.Name, Group: group, Load: c.joined})
	}
	return t
}

func (c Case) joined() ([]byte, error) {
	documents, err := c.Load()
	return bytes.Join(documents, []byte(separator)), err
}

func (c Case) task(joined []byte, _ func() any) (job, error) {
	documents := bytes.Split(joined, []byte(separator))
	work, err := c.Call(documents)
	if err != nil {
		return job{}, err
	}
	standard := library.Named(library.Standard)[0]
	written := 0
	err = work.For(standard)(func(r call.Result) { written += len(r.Text) })
	if err != nil {
		return job{}, err
	}
	enter := func(lib library.Library, _ func() any) (entry, error) {
		pass := work.For(lib)
		if pass == nil {
			return entry{}, errNoCall
		}
		inexact, fault := comparePasses(pass, work.For(standard), work.Fresh)
		return entry{inexact, shared(func() error { return pass(func(call.Result) {}) })}, fault
	}
	read := len(joined) - (len(documents) - 1)
	return job{size: cmp.Or(written, read), documents: len(documents), enter: enter}, nil
}

// comparePasses runs the two in step, since either may overwrite a result with the next.
func comparePasses(got, want call.Pass, fresh func() any) (inexact bool, fault error) {
	next, stop := iter.Pull(func(yield func(call.Result) bool) {
		more := true
		// An error would have shown in the pass that found the size.
		_ = want(func(r call.Result) { more = more && yield(r) })
	})
	defer stop()
	err := got(func(r call.Result) {
		wanted, ok := next()
		differs, err := false, errCount
		switch {
		case ok && fresh != nil:
			differs, err = compareTexts(r.Text, wanted.Text, fresh)
		case ok:
			differs, err = compareValues(r.Value, wanted.Value)
		}
		inexact, fault = inexact || differs, cmp.Or(fault, err)
	})
	_, unmatched := next()
	if unmatched {
		fault = cmp.Or(fault, errCount)
	}
	return inexact, cmp.Or(err, fault)
}
