package table

import (
	"math"

	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/measure"
	"github.com/briskjson/briskjson/bench/internal/workload"
)

// A Row is the outcome of one workload.
type Row struct {
	Name  string
	Group workload.Group
	Bytes int    // read or written for one document, on average
	Cells []Cell // one for each library
}

// A Cell is the outcome of one library on one workload.
type Cell struct {
	Library library.Library
	Fault   error   // why the library was not measured, or nil
	Absent  bool    // the fault is only that it lacks the call
	Inexact bool    // it gave the data of encoding/json in another form
	Speed   float64 // millions of bytes per second
	Allocs  float64 // per document

	turns []measure.Cost // one for each round
}

// BestPeer returns the cell of the fastest peer, if any was measured.
func (r Row) BestPeer() (best Cell, ok bool) {
	for _, cell := range r.Cells {
		if !cell.Library.Ours && cell.Speed > best.Speed {
			best, ok = cell, true
		}
	}
	return best, ok
}

// Ratio returns the speed in a column over that of the best peer, or NaN if
// either was not measured.
func (r Row) Ratio(column int) float64 {
	best, ok := r.BestPeer()
	if !ok || r.Cells[column].Fault != nil {
		return math.NaN()
	}
	return r.Cells[column].Speed / best.Speed
}

// MeanRatio returns the geometric mean of a column's ratios. It is NaN if any
// of them is, so that a failure cannot improve it.
func MeanRatio(rows []Row, column int) float64 { return mean(rows, column, Row.Ratio) }

// Speedup returns the speed in a column over that of encoding/json, or NaN if
// either was not measured.
func (r Row) Speedup(column int) float64 {
	for _, cell := range r.Cells {
		if cell.Library.Name == library.Standard && cell.Fault == nil && r.Cells[column].Fault == nil {
			return r.Cells[column].Speed / cell.Speed
		}
	}
	return math.NaN()
}

// MeanSpeedup is like [MeanRatio], for [Row.Speedup].
func MeanSpeedup(rows []Row, column int) float64 { return mean(rows, column, Row.Speedup) }

func mean(rows []Row, column int, of func(Row, int) float64) float64 {
	sum := 0.0
	for _, row := range rows {
		sum += math.Log(of(row, column))
	}
	return math.Exp(sum / float64(len(rows)))
}
