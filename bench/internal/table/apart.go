package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"

	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/measure"
	"github.com/briskjson/briskjson/bench/internal/workload"
)

// requestVariable holds the request for a process that measures one row.
const requestVariable = "BRISKJSON_BENCH_ROW"

// A request names a row. Its document comes on the standard input.
type request struct {
	Table, Workload string
	Copies          int
	Libraries       []string
	Schedule        measure.Schedule
}

// A reading is a [Cell] in a form that passes between processes.
type reading struct {
	Fault           string
	Absent, Inexact bool
	Speed, Allocs   float64
}

type reply struct {
	Bytes    int
	Readings []reading
}

// MeasureApart prepares and measures a row in a new process of the running
// program, which must begin by calling [Serve] with this table among others.
//
// Libraries keep what they learn of each type for good. In one process that
// grows to megabytes, which every collection scans at the cost of later rows.
func (t Table) MeasureApart(w workload.Workload, schedule measure.Schedule) (Row, error) {
	self, err := os.Executable()
	if err != nil {
		return Row{}, err
	}
	document, err := w.Load()
	if err != nil {
		return Row{}, err
	}
	if t.OtherBuild != nil {
		return t.measureAcross(self, w, document, schedule)
	}
	return t.measureIn(self, w, document, schedule)
}

func (t Table) measureIn(program string, w workload.Workload, document []byte, schedule measure.Schedule) (Row, error) {
	asked := request{Table: t.Name, Workload: w.Name, Copies: w.Copies, Schedule: schedule}
	for _, lib := range t.Libraries {
		asked.Libraries = append(asked.Libraries, lib.Name)
	}
	text, err := json.Marshal(asked)
	if err != nil {
		return Row{}, err
	}
	child := exec.Command(program)
	child.Env = append(os.Environ(), "GOMAXPROCS=1", requestVariable+"="+string(text))
	child.Stdin, child.Stderr = bytes.NewReader(document), os.Stderr
	if text, err = child.Output(); err != nil {
		return Row{}, err
	}
	var answer reply
	if err := json.Unmarshal(text, &answer); err != nil {
		return Row{}, err
	}
	row := Row{Name: w.Name, Group: w.Group, Bytes: answer.Bytes}
	for i, r := range answer.Readings {
		cell := Cell{Library: t.Libraries[i], Absent: r.Absent, Inexact: r.Inexact, Speed: r.Speed, Allocs: r.Allocs}
		if r.Fault != "" {
			cell.Fault = errors.New(r.Fault)
		}
		row.Cells = append(row.Cells, cell)
	}
	return row, nil
}

// Serve measures one row and exits, if [Table.MeasureApart] started this
// process. Otherwise it does nothing.
func Serve(tables []Table) {
	text := os.Getenv(requestVariable)
	if text == "" {
		return
	}
	if err := serve(text, tables); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
	os.Exit(0)
}

func serve(text string, tables []Table) error {
	var asked request
	if err := json.Unmarshal([]byte(text), &asked); err != nil {
		return err
	}
	trial, err := asked.prepare(tables)
	if err != nil {
		return err
	}
	row, err := trial.Measure(asked.Schedule)
	if err != nil {
		return err
	}
	answer := reply{Bytes: row.Bytes}
	for _, cell := range row.Cells {
		r := reading{Absent: cell.Absent, Inexact: cell.Inexact, Speed: cell.Speed, Allocs: cell.Allocs}
		if cell.Fault != nil {
			r.Fault = cell.Fault.Error()
		}
		answer.Readings = append(answer.Readings, r)
	}
	return json.NewEncoder(os.Stdout).Encode(answer)
}

func (r request) prepare(tables []Table) (*Trial, error) {
	for _, t := range tables {
		for _, w := range t.Workloads {
			if t.Name != r.Table || w.Name != r.Workload {
				continue
			}
			if r.Copies > 0 {
				w = w.Repeated(r.Copies)
			}
			w.Load = func() ([]byte, error) { return io.ReadAll(os.Stdin) }
			t.Libraries = only(t.Libraries, func(l library.Library) bool { return slices.Contains(r.Libraries, l.Name) })
			return t.Prepare(w)
		}
	}
	return nil, fmt.Errorf("no row %s in table %s", r.Workload, r.Table)
}
