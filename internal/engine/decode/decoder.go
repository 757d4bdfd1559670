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
	chunk chunk
	depthLeft  int // how many more brackets may open
	flags Flags
	mode  Mode
	state state
	// lastWritten is the offset of the last value that has gone to the destination's own memory, or -1.
	lastWritten int
	input.bytes       []byte // the caller's bytes, for methods and zero-copy values

	input.ownText   *scan.Text // holds the Decoder's own text while text is a borrowed one
	input.suspended bool       // text is not the input's; see lend

	errs.pending   *pendingError
	errs.mismatches *[]TypeMismatch // if set, takes those faults that are misfits
	errs.count   int             // faults met, kept or not
	errs.interfacePointers    []interfacePointer
	members.present []bool // see markingPresence
	calls.reader  Reader
	// calls.readerBytes is a scalar of the reader, kept apart so that a wire.Reader stays comparable.
	calls.readerBytes []byte
	calls.hooks       *hook.Reader
	// calls.unread counts the values that a function or a wire method has left unread.
	calls.unread     int
	objectEnd  int // the offset after the last object of a struct
	members.unknownKey int // where the key starts for which Field returned the unknown index

	engine *Engine

	// prefix.neededCheck says that [Engine.TryPrefix] has met a value that was not zero.
	prefix.neededCheck bool
	// The next attemptsToSkip calls of [Engine.TryPrefix] are not made, if they are for the root with the id skippedFor.
	prefix.callsToSkip, prefix.skippedFor uint32

	scratch.byType pool.Scratch
	scratch.values  []any
	scratch.members []entry[string, any]

	walker scan.Walker // see lookUp

	// strictFlags.validator finds repeated keys, and suspect says that decoding has met what may be one.
	strict.validator  scan.Validator
	strict.maybeDuplicate bool
	// strictFlags.checkedUntil is the end of the current value, if that is known to repeat no key.
	strict.checkedUntil int

	// v2 is the rest of the state, once a call of package json/v2 has used the Decoder.
	v2 v2Handler

	forecast forecast
}

// v2Handler takes over where a loop that all rules share finds no comma and no closing bracket.
// It is an interface so that only programs with such calls link it.
type v2Handler interface {
	more(i int, closer byte) (next int, found bool)
}

var decoders = sync.Pool{New: func() any { return &Decoder{chunk: chunk{fastLimit: -1}} }}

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
	d.input.bytes, d.depthLeft = data, scan.MaxDepth
	d.strict.validator.RejectDuplicates, d.strict.maybeDuplicate, d.lastWritten = false, false, -1
	d.load()
}

func (d *Decoder) release() {
	d.forecast.learn(d.chunk.earlier+d.chunk.used, d.text.Len)
	if d.input.ownText != nil {
		d.returnText()
	}
	if dialect.HasHooks && d.calls.hooks != nil {
		d.calls.hooks.Release()
		d.calls.hooks = nil
	}
	if d.errs.pending != nil { // testing first spares most calls the cost of storing a pointer
		d.errs.pending = nil
	}
	if d.walker.IsUsed() {
		d.walker = scan.Walker{}
	}
	d.input.bytes, d.state = nil, running
	d.chunk.reset()
	const wordPair = 16
	if pool.Keeps(2 * (d.scratch.byType.Size + wordPair*(cap(d.scratch.values)+2*cap(d.scratch.members)) + d.strict.validator.Keys.Size())) {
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

// skipShortSpace skips space, but no more than a scan.MaxRun of it. That lets it inline; what
// it leaves, the slow path of the next step removes.
func (d *Decoder) skipShortSpace(i int) int {
	if d.text.Bytes.At(i) <= ' ' {
		i += scan.RunLength(d.text.NonSpace, i)
	}
	return i
}

// skipOneSpace skips the one space that usually follows a colon.
func (d *Decoder) skipOneSpace(i int) int {
	if d.text.Bytes.At(i) == ' ' {
		i++
	}
	return i
}

// skip validates one value and discards it.
func (d *Decoder) skip(i int) int {
	var end int
	if d.flags&RejectDuplicateKeys == 0 {
		end = d.text.Skip(d.text.SkipSpace(i), d.depthLeft)
	} else {
		end = d.strict.validator.Skip(&d.text, i, d.depthLeft)
	}
	if end == 0 {
		return d.fail()
	}
	return end
}

// Null skips space, and then null if that comes next.
func (d *Decoder) Null(i int) (next int, found bool) {
	if i = d.skipShortSpace(i); d.at(i) <= ' ' {
		i = d.text.SkipSpace(i)
	}
	if d.isNull(i) {
		return i + len("null"), true
	}
	return i, false
}

func (d *Decoder) isNull(i int) bool { return d.text.Bytes.U32(i) == 'n'|'u'<<8|'l'<<16|'l'<<24 }
