package table

import (
	"cmp"
	"time"

	"github.com/briskjson/briskjson/bench/internal/measure"
)

// Schedule returns asked, with the table's default for whatever is zero.
func (t Table) Schedule(asked measure.Schedule) measure.Schedule {
	// A turn on a document of megabytes should be long enough for a few calls.
	usual := measure.Schedule{Rounds: 13, Turn: 20 * time.Millisecond}
	if t.tasks != nil {
		// Cases have small documents, so they can have shorter rounds, in which the machine drifts less.
		usual = measure.Schedule{Rounds: 16, Turn: 10 * time.Millisecond}
	}
	return measure.Schedule{Rounds: cmp.Or(asked.Rounds, usual.Rounds), Turn: cmp.Or(asked.Turn, usual.Turn)}
}
