// Package table says what is done to each workload, checks every library's
// result against encoding/json, and measures the libraries that pass.
package table

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/measure"
	"github.com/briskjson/briskjson/bench/internal/workload"
)

// A Trial is a row that has been checked and is ready to be measured.
type Trial struct {
	checked
	parallel bool
	makers   []func() measure.Op // one for each cell without a fault, in order
}

// checked is a row whose cells have their faults, and no speeds yet.
type checked struct {
	row             Row
	size, documents int // of one operation
}

// Prepare loads the workload and checks what each library makes of it.
func (t Table) Prepare(w workload.Workload) (*Trial, error) {
	document, err := w.Load()
	if err != nil {
		return nil, err
	}
	task, ok := t.tasks[w.Name]
	if !ok {
		task = t.task
	}
	job, err := task(document, t.destination(w, workload.Plain))
	if err != nil {
		return nil, err
	}
	row := Row{Name: w.Name, Group: w.Group, Bytes: job.size / job.documents}
	trial := &Trial{checked: checked{row, job.size, job.documents}, parallel: t.parallel}
	for _, lib := range t.Libraries {
		cell := Cell{Library: lib}
		var entry entry
		if entry, cell.Fault = judge(job, lib, t.destination(w, lib.Types)); cell.Fault == nil {
			cell.Inexact = entry.inexact
			trial.makers = append(trial.makers, entry.newOp)
		}
		cell.Absent = errors.Is(cell.Fault, errNoCall)
		trial.row.Cells = append(trial.row.Cells, cell)
	}
	return trial, nil
}

func (t Table) destination(w workload.Workload, twin workload.Twin) func() any {
	if t.untyped {
		return func() any { return new(any) }
	}
	return w.Maker(twin)
}

// judge enters a library for the job. Ours may be inexact only if it is relaxed.
func judge(j job, lib library.Library, fresh func() any) (e entry, fault error) {
	defer func() {
		if cause := recover(); cause != nil {
			fault = fmt.Errorf("panic: %v", cause)
		}
	}()
	if lib.Generated() && !hasMethod(reflect.TypeOf(fresh()), lib.Method) {
		return entry{}, fmt.Errorf("no %s method: run go generate", lib.Method)
	}
	e, fault = j.enter(lib, fresh)
	e.inexact = e.inexact && !lib.Relaxed
	if e.inexact && lib.Ours {
		return entry{}, errInexact
	}
	return e, fault
}

// hasMethod looks at a pointer type, or at the elements of an unnamed slice that it points to.
func hasMethod(pointer reflect.Type, name string) bool {
	if t := pointer.Elem(); t.Kind() == reflect.Slice && t.Name() == "" {
		pointer = reflect.PointerTo(t.Elem())
	}
	_, ok := pointer.MethodByName(name)
	return ok
}

// Cells returns what the check found for each library.
func (t *Trial) Cells() []Cell { return t.row.Cells }

// Measure times the libraries that passed the check.
func (t *Trial) Measure(schedule measure.Schedule) (Row, error) {
	meter := t.newMeter(schedule.Turn)
	defer meter.Close()
	contenders, err := t.enter(meter)
	if err != nil {
		return Row{}, err
	}
	turns, err := schedule.Alternate(contenders)
	if err != nil {
		return Row{}, err
	}
	return t.measured(turns), nil
}

func (t *Trial) newMeter(turn time.Duration) *measure.Meter {
	if t.parallel {
		return measure.NewParallelMeter(turn)
	}
	return measure.NewMeter(turn)
}

// enter returns a contender for each cell without a fault.
func (t *Trial) enter(meter *measure.Meter) ([]measure.Contender, error) {
	contenders := make([]measure.Contender, len(t.makers))
	for i, newOp := range t.makers {
		var err error
		if contenders[i], err = meter.Enter(newOp); err != nil {
			return nil, err
		}
	}
	return contenders, nil
}

// measured returns the row, given the turns of each cell without a fault.
func (c checked) measured(turns [][]measure.Cost) Row {
	row := c.row
	row.Cells = slices.Clone(row.Cells)
	for i := range row.Cells {
		if cell := &row.Cells[i]; cell.Fault == nil {
			cell.turns, turns = turns[0], turns[1:]
			cost := measure.MeanCost(cell.turns)
			cell.Speed = float64(c.size) / 1e6 / cost.Seconds
			cell.Allocs = cost.Allocs / float64(c.documents)
		}
	}
	return row
}
