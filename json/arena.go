package json

import (
	"sync"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/records"
	"github.com/briskjson/briskjson/internal/kernel/arena"
)

// An Arena is memory for decoded values that is used again after each [Arena.Reset]. Once it has seen
// documents like the next one, decoding that allocates nothing, and gives the collector no work.
//
// The strings, slices, maps, contents of interfaces and targets of pointers that it decodes are valid until the next Reset.
// Copy what must live longer, as with [strings.Clone]. Using them later gives wrong data. It cannot corrupt
// memory, unless it races with the Arena's next use on another goroutine. Under the race detector it is reported as a race, and strings turn into question marks.
//
// The zero value is ready. An Arena is for one goroutine at a time, and must not be copied once it is used.
type Arena struct {
	_           [0]sync.Mutex // has go vet report copies
	_           [0]func()     // forbids ==
	arenaHolder               //nolint:unused // arena.Of reaches it through its method
}

// arenaHolder is an alias, so that the embedded field is not exported.
type arenaHolder = arena.Holder //nolint:unused // see above

// Unmarshal is the function [Unmarshal], with the Arena's memory. It may be called many times between resets.
//
// What v points to must not hold values from before a Reset, so declare it anew or make it zero. To catch a loop
// that forgets this, the first call after a Reset looks at its destination if that is the same as last time, and fails if it finds such a value.
func (a *Arena) Unmarshal(data []byte, v any) error {
	if err := arena.Of(a).CheckDestination(v); err != nil {
		return err
	}
	return decode.StandardEngine.UnmarshalIn(data, v, 0, 0, arena.Of(a))
}

// Parse is the function [Parse], with the Arena's memory. See [Arena.Unmarshal].
func (a *Arena) Parse(b []byte, v any, flags ParseFlags) (rest []byte, err error) {
	if err := arena.Of(a).CheckDestination(v); err != nil {
		return nil, err
	}
	return decode.StandardEngine.Parse(b, v, flags.internal(), arena.Of(a))
}

// Reset ends the life of all that has been decoded in the Arena, and makes its memory free. The Arena grows until then.
// If it has grown beyond the limit of [SetPoolLimit], the next garbage collection takes that memory, unless it is in use again.
func (a *Arena) Reset() { arena.Of(a).Reset() }

// ReuseRecord is a [StreamOption] that decodes each record in an [Arena]. A value is then valid only
// until the next one is yielded, and once the stream is under way, its records take no allocation. Errors and captures stay valid.
const ReuseRecord = reuseRecord(0)

type reuseRecord int

func (reuseRecord) apply(c *records.Config) {
	c.NewArena = func() records.Arena { return new(arena.Arena) }
}
