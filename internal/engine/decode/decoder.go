// Package decode turns JSON into Go values. It holds the primitives that generated
// code calls, and the plans, built by reflection, that call the same primitives for
// all other types.
//
// Every decoding function has one shape. It takes the offset of a value, perhaps
// with space before it, and returns the offset just after. It returns no error. A
// value that does not fit is noted and skipped. On bad syntax the result is the
// offset of the zero byte that follows the input, where every further step fails
// too, so the calls unwind with no test of their own.
package decode

import (
	"sync"

	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
	"github.com/briskjson/briskjson/internal/stdjson/hook"
)

type state uint8

const (
	running state = iota
	stopped       // by an error that ends decoding
	broken        // by bad syntax
)

// Decoder is the state of one call.
type Decoder struct {
	text  scan.Text
	block block
	room  int // how many more brackets may open
	flags Flags
	mode  Mode
	state state
	// lastWritten is the offset of the last value that has gone to the destination's own memory, or -1.
	lastWritten int
	input       []byte // the caller's bytes, for methods and zero-copy values

	ownText   *scan.Text // holds the Decoder's own text while text is a borrowed one
	suspended bool       // text is not the input's; see lend

	fault   *fault
	misfits *[]TypeMismatch // if set, takes those faults that are misfits
	noted   int             // faults met, kept or not
	held    []held
	present []bool // see markingPresence
	reader  Reader
	// readerBytes is a scalar of the reader, kept apart so that a wire.Reader stays comparable.
	readerBytes []byte
	hooks       *hook.Reader
	// unread counts the values that a function or a wire method has left unread.
	unread     int
	objectEnd  int // the offset after the last object of a struct
	unknownKey int // where the key starts for which Field returned the unknown index

	engine *Engine

	// neededCheck says that [Engine.TryPrefix] has met a value that was not zero.
	neededCheck bool
	// The next attemptsToSkip calls of [Engine.TryPrefix] are not made, if they are for the root with the id skippedFor.
	attemptsToSkip, skippedFor uint32

	shelves pool.Scratch
	values  []any
	members []entry[string, any]

	walker scan.Walker // see lookUp

	// unique finds repeated keys, and suspect says that decoding has met what may be one.
	unique  scan.Validator
	suspect bool
	// keysChecked is the end of the current value, if that is known to repeat no key.
	keysChecked int

	// version2 is the rest of the state, once a call of package json/v2 has used the Decoder.
	version2 version2

	forecast forecast
}

// version2 takes over where a loop that all rules share finds no comma and no closing bracket.
// It is an interface so that only programs with such calls link it.
type version2 interface {
	more(i int, closer byte) (next int, found bool)
}

var decoders = sync.Pool{New: func() any { return &Decoder{block: block{quick: -1}} }}

// acquire returns a decoder that is ready to read data.
func (engine *Engine) acquire(data []byte, flags Flags, mode Mode) *Decoder {
	d := engine.take(flags, mode)
	d.begin(data)
	return d
}

// take returns a decoder from the pool, which has no input until [Decoder.begin].
func (engine *Engine) take(flags Flags, mode Mode) *Decoder {
	d, _ := decoders.Get().(*Decoder)
	if d.engine != engine {
		d.engine = engine
	}
	d.flags, d.mode = flags, mode
	return d
}

func (d *Decoder) begin(data []byte) {
	d.input, d.room = data, scan.MaxDepth
	d.unique.RejectDuplicates, d.suspect, d.lastWritten = false, false, -1
	d.load()
}

func (d *Decoder) release() {
	d.forecast.learn(d.block.spent+d.block.used, d.text.Len)
	if d.ownText != nil {
		d.returnText()
	}
	if dialect.HasHooks && d.hooks != nil {
		d.hooks.Release()
		d.hooks = nil
	}
	if d.fault != nil { // testing first spares most calls the cost of storing a pointer
		d.fault = nil
	}
	if d.walker.IsUsed() {
		d.walker = scan.Walker{}
	}
	d.input, d.state = nil, running
	d.block.reset()
	const wordPair = 16
	if pool.Keeps(2 * (d.shelves.Size + wordPair*(cap(d.values)+2*cap(d.members)) + d.unique.Keys.Size())) {
		decoders.Put(d)
	}
}

// fail notes bad syntax and returns the offset at which nothing more can be read.
func (d *Decoder) fail() int {
	if d.state == running {
		d.state = broken
	}
	return d.text.Len
}

// at returns the byte at i.
func (d *Decoder) at(i int) byte { return d.text.Bytes.At(i) }

// hop skips space, but no more than a scan.MaxRun of it. That lets it inline; what
// it leaves, the slow path of the next step removes.
func (d *Decoder) hop(i int) int {
	if d.text.Bytes.At(i) <= ' ' {
		i += scan.RunLength(d.text.NonSpace, i)
	}
	return i
}

// pastBlank skips the one space that usually follows a colon.
func (d *Decoder) pastBlank(i int) int {
	if d.text.Bytes.At(i) == ' ' {
		i++
	}
	return i
}

// skip validates one value and discards it.
func (d *Decoder) skip(i int) int {
	var end int
	if d.flags&RejectDuplicateKeys == 0 {
		end = d.text.Skip(d.text.SkipSpace(i), d.room)
	} else {
		end = d.unique.Skip(&d.text, i, d.room)
	}
	if end == 0 {
		return d.fail()
	}
	return end
}

// Null skips space, and then null if that comes next.
func (d *Decoder) Null(i int) (next int, found bool) {
	if i = d.hop(i); d.at(i) <= ' ' {
		i = d.text.SkipSpace(i)
	}
	if d.isNull(i) {
		return i + len("null"), true
	}
	return i, false
}

func (d *Decoder) isNull(i int) bool { return d.text.Bytes.U32(i) == 'n'|'u'<<8|'l'<<16|'l'<<24 }
