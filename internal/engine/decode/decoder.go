package decode

import (
	"reflect"
	"sync"
	"time"

	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// state says whether a call goes on.
type state uint8

const (
	running state = iota
	stopped       // by an error that ends decoding
	broken        // by bad syntax
)

// Decoder is the state of one call. Decoders are pooled, with their scratch memory.
type Decoder struct {
	// text is the private copy of the input, with its bitmaps.
	text  scan.Text
	chunk chunk
	// depthLeft is how many more brackets may open.
	depthLeft int
	flags     Flags
	mode      Mode
	state     state
	// lastWritten is the offset of the last value that has gone to the destination's own memory, or is negative.
	// Generated functions also set it within new values, which does no harm. See undo.go.
	lastWritten int
	engine      *Engine
	// arena, if set, has the memory for the values.
	arena Arena
	// otherChunk is the heap's chunk while the arena is used, and the arena's while that has been left.
	otherChunk *chunk
	// strings is set for a large input.
	strings *stringCache

	undone   undoState
	input    inputState
	errs     errorState
	strict   strictState
	members  memberState
	scratch  scratchState
	calls    callState
	prefix   prefixState
	forecast forecast
	// v2 is the rest of the state, once a call of package json/v2 has used the Decoder.
	v2 v2Handler
}

// v2Handler takes over from the shared code wherever encoding/json/v2 behaves differently. All of those
// places are off the fast path. It is an interface so that only programs that call v2 link its code.
//
// Each method that returns an offset returns the one at which decoding goes on.
type v2Handler interface {
	// syntaxError handles bad syntax in the token or value at i.
	syntaxError(i int, how readAs) int
	// misplaced handles a token at i where a comma, a colon or a closing bracket is due.
	misplaced(i int) int
	// duplicateKey handles the key at i, which its object has had before.
	duplicateKey(i int) int
	// skipValue checks the value at i and discards it.
	skipValue(i int) int
	// mismatch handles null, or a value that does not fit a t. It reports whether the destination is to be made zero.
	mismatch(i int, t reflect.Type) (next int, clears bool)
	// clearForNull does to the t at v what null does to a value that cannot be nil.
	clearForNull(v mem.Ref, t *mem.Type)
	// wrongLength handles an array that ends at i with n elements, which is not the length of t.
	wrongLength(i, n int, t reflect.Type, hadError bool) int
	// nilEmbedded handles a member of the struct t that lies behind a pointer which cannot be set.
	nilEmbedded(i int, t reflect.Type) int
	// slowTime decodes a time that is not plain RFC 3339.
	slowTime(i int, p *time.Time) int
	// decodeInterface decodes into an interface that is not nil, or has methods.
	decodeInterface(i int, v reflect.Value, use schema.Use) int
	// slowValue decodes, for an empty interface, a value that the fast path has not taken.
	slowValue(i int) (any, int)
	// restOfObject decodes the members from the key at i on into m, one at a time.
	restOfObject(i int, m map[string]any, hadError bool) int
}

// isV2 reports whether the call is one of package json/v2. Before Go 1.27 the compiler knows that it is not.
func (d *Decoder) isV2() bool { return jsonversion.V2 && d.mode&v2Rules != 0 }

// rules returns the rules of the implementation of encoding/json that the call follows.
func (d *Decoder) rules() dialect.Decoding {
	return dialect.Decoding{Original: d.mode&originalRules != 0}
}

var decoders = sync.Pool{New: func() any { return &Decoder{chunk: chunk{fastLimit: -1, maxFastLen: scan.MaxRun}} }}

// acquire returns a decoder that is ready to read data.
func (engine *Engine) acquire(data []byte, flags Flags, mode Mode) *Decoder {
	d := engine.take(flags, mode)
	d.begin(data)
	return d
}

// take returns a decoder from the pool, which has no input until [Decoder.begin].
func (engine *Engine) take(flags Flags, mode Mode) *Decoder {
	d := decoders.Get().(*Decoder)
	if d.engine != engine {
		d.engine = engine
	}
	d.flags, d.mode = flags, mode
	return d
}

func (d *Decoder) begin(data []byte) {
	d.input.bytes, d.depthLeft = data, scan.MaxDepth
	d.lastWritten = -1
	d.load()
}

// release ends a call. It drops every reference to the user's data, and pools d unless its scratch has grown too large.
func (d *Decoder) release() {
	d.forecast.learn(d.chunk.earlier+d.chunk.used, d.text.Len)
	if d.input.parkedText != nil {
		d.returnText()
		d.input.loan = loan{}
	}
	if dialect.HasHooks && d.calls.hooks != nil {
		d.calls.hooks.Release()
		d.calls.hooks = nil
	}
	if d.errs.pending != nil { // Testing first saves most calls the cost of storing a pointer.
		d.errs.recycle()
	}
	if d.strings != nil {
		d.dropStringCache()
	}
	if d.arena != nil {
		d.dropArena()
	}
	if d.undone.intoEmptyMap || len(d.undone.saved) > 0 {
		d.undone.reset()
	}
	if d.input.walker.IsUsed() {
		d.input.walker = scan.Walker{}
	}
	if d.strict.isOn {
		d.strict.turnOff()
	}
	d.input.bytes, d.state = nil, running
	d.chunk.reset()
	if pool.Keeps(2 * (d.scratch.size() + d.strict.validator.Keys.Size())) {
		decoders.Put(d)
	}
}

// fail records bad syntax and returns the offset at which nothing more can be read.
func (d *Decoder) fail() int {
	if d.state == running {
		d.state = broken
	}
	return d.text.Len
}
