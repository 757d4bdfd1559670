// Package table says what is done to each workload, checks every library's
// result against encoding/json, and measures the libraries that pass.
package table

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/measure"
	"github.com/briskjson/briskjson/bench/internal/workload"
)

// A Table is one task, to be done by many libraries on many workloads.
type Table struct {
	Name  string
	Title string

	untyped  bool // uses any or no value at all, in place of the workload's types
	encoding bool
	task     task
}

// All returns every table.
func All() []Table {
	return []Table{
		{Name: "decode", Title: "Decoding into structs", task: decode},
		{Name: "encode", Title: "Encoding from structs", task: encode, encoding: true},
		{Name: "any-decode", Title: "Decoding into `any`", task: decode, untyped: true},
		{Name: "any-encode", Title: "Encoding from `any`", task: encode, untyped: true, encoding: true},
		{Name: "valid", Title: "Validating", task: validate, untyped: true},
	}
}

// Workloads returns those of the candidates that are rows of t.
func (t Table) Workloads(candidates []workload.Workload) []workload.Workload {
	return slices.DeleteFunc(slices.Clone(candidates), func(w workload.Workload) bool {
		return t.untyped && !w.Is(workload.Untyped) || t.encoding && w.Is(workload.DecodeOnly)
	})
}

// Libraries returns those of the candidates that are columns of t.
func (t Table) Libraries(candidates []library.Library) []library.Library {
	return slices.DeleteFunc(slices.Clone(candidates), func(l library.Library) bool {
		return t.untyped && l.Generated()
	})
}

// A Trial is a row that has been checked and is ready to be measured.
type Trial struct {
	row Row
	ops []measure.Op // one for each cell without a fault, in order
}

// Prepare loads the workload and checks what each library makes of it.
func (t Table) Prepare(w workload.Workload, libraries []library.Library) (*Trial, error) {
	document, err := w.Load()
	if err != nil {
		return nil, err
	}
	trial := &Trial{row: Row{Name: w.Name, Group: w.Group}}
	jobs := map[bool]job{} // libraries on the same types share one, to keep the heap small
	for _, lib := range libraries {
		fresh := t.destination(w, lib)
		job, ok := jobs[lib.Generated()]
		if !ok {
			if job, err = t.task(document, fresh); err != nil {
				return nil, err
			}
			jobs[lib.Generated()] = job
		}
		trial.row.Bytes = job.size
		cell := Cell{Library: lib}
		cell.Inexact, cell.Fault = judge(job, lib, fresh())
		if cell.Fault == nil {
			trial.ops = append(trial.ops, job.op(lib))
		}
		trial.row.Cells = append(trial.row.Cells, cell)
	}
	return trial, nil
}

func (t Table) destination(w workload.Workload, lib library.Library) func() any {
	switch {
	case t.untyped:
		return func() any { return new(any) }
	case lib.Generated():
		return w.NewGenerated
	}
	return w.NewPlain
}

// judge runs the job's check. Only a peer may be inexact.
func judge(j job, lib library.Library, sample any) (inexact bool, fault error) {
	if lib.Generated() {
		if _, ok := reflect.TypeOf(sample).MethodByName(lib.Method); !ok {
			return false, fmt.Errorf("no %s method: run go generate", lib.Method)
		}
	}
	defer func() {
		if cause := recover(); cause != nil {
			fault = fmt.Errorf("panic: %v", cause)
		}
	}()
	inexact, fault = j.check(lib)
	if inexact && lib.Ours {
		return false, errInexact
	}
	return inexact, fault
}

// Measure times the libraries that passed the check.
func (t *Trial) Measure(schedule measure.Schedule) (Row, error) {
	costs, err := schedule.Compare(t.ops)
	if err != nil {
		return Row{}, err
	}
	for i := range t.row.Cells {
		if cell := &t.row.Cells[i]; cell.Fault == nil {
			cell.Speed = float64(t.row.Bytes) / 1e6 / costs[0].Seconds
			cell.Allocs = costs[0].Allocs
			costs = costs[1:]
		}
	}
	return t.row, nil
}
