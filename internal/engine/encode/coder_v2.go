//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2opt"
)

// In a whole build, encoding/json/v2 has us write values to its own jsontext.Encoder, which we call the coder.
// We write to our buffer as usual, and keep a stack of the arrays and objects that are open. Whenever the coder
// may be looked at, we first move that text and that stack into it. The standard package's own code can then take
// over for any one value. It does so for each function of the user's, each rare type and each value that fails, so
// all errors are its own. MarshalJSONTo methods get the real coder in the same way.

// CoderState is the private side of a jsontext.Encoder. The forwarder of encoding/json/v2 repeats this type and [Originals].
type CoderState = interface {
	// BriskStreams reports whether the coder has a writer that need not keep all the output in memory.
	BriskStreams() bool
	// BriskAppend writes the delimiter and space that are due, and then text, which has count names and values.
	// It checks nothing. Unless name is negative, the object's latest name starts at that offset in the text.
	BriskAppend(text []byte, count, name int)
	// BriskSkipNameChecks tells the coder that the names of the object which it has just opened cannot repeat.
	BriskSkipNameChecks()
	// BriskIsInvalid reports whether the innermost object is beyond repair, because a call within it has failed.
	BriskIsInvalid() bool
	// BriskEndHook changes the options as the end of a MarshalJSONTo method does.
	BriskEndHook()
	// UnwriteEmptyObjectMember takes back the last member if its value is empty.
	UnwriteEmptyObjectMember(nameBefore *string) bool
	NeedFlush() bool
	Flush() error
}

// Originals is the code of encoding/json/v2 that only its forwarder can reach.
type Originals = interface {
	State(coder *jsontext.Encoder) CoderState
	// ForType returns the standard code for a t. It tries the user's functions first if hasFunction is set.
	ForType(t reflect.Type, hasFunction, isCopy, isQuoted bool) OriginalFunc
	// ForKind returns the code for a t as if that had no methods.
	ForKind(t reflect.Type, isCopy bool) OriginalFunc
	// CallHook calls a MarshalJSONTo method, and checks what it has done.
	CallHook(coder *jsontext.Encoder, m jsonv2.MarshalerTo, inStruct bool) (declined bool, err error)
}

// OriginalFunc is the standard code for one type. The value must be addressable. The flag says that it is inside
// a struct, after each of whose fields the standard package restores the coder's options.
type OriginalFunc = func(coder *jsontext.Encoder, v reflect.Value, inStruct bool) error

// CoderEngine writes values to coders that have one set of options, and functions for one list of types.
type CoderEngine struct {
	v2          *V2Engine
	originals   Originals
	hasFunction func(reflect.Type) bool

	funcs map[typeKey]*coderFunc // guarded by typeinfo.Build
	// roots and contents have a *dynamicFunc for the dynamic types of the arguments of calls, and of interfaces.
	roots, contents mem.Cache
}

// NewCoderEngine takes the coders' settings, and a test of whether one of the user's functions applies to a type.
func NewCoderEngine(s *v2opt.Settings, hasFunction func(reflect.Type) bool, originals Originals) *CoderEngine {
	engine := &CoderEngine{v2: NewV2Engine(s), originals: originals, hasFunction: hasFunction, funcs: map[typeKey]*coderFunc{}}
	engine.v2.forCoder = true
	return engine
}

const (
	// maxCoderDepth is the nesting from which all is left to the standard code. With maxPlainHeight, it keeps
	// us short of the depth at which that starts to look for cycles.
	maxCoderDepth = cycleLevel - 2*maxPlainHeight
	// coderChunk is how much output gathers before it goes to a coder's writer. The coder keeps a buffer of that size.
	coderChunk = 4 << 10
)

// coderCall is the state of one call of [CoderEngine.Encode].
type coderCall struct {
	*v2Call
	owner *CoderEngine
	coder *jsontext.Encoder
	state CoderState

	// top is the innermost open container, and outer has those around it. The first of all stands for the place
	// where the call began. The coder knows of the first 1+opened.
	top       container
	outer     []container
	opened    int
	depthLeft int

	streams bool
	// isInvalid is the last answer of BriskIsInvalid. While it holds, the standard code writes every value.
	isInvalid bool
	// panicAt is where the output ended when we last called a method of the user's without updating the coder.
	panicAt int
	// Unless the call has returned, and no Func was cut short, the Encoder's scratch may still be in use.
	hasReturned, wasCutShort bool
	spaced                   []byte // scratch for appendSpaced
	failure                  error
}

// container is an open array or object. Its offsets and counts are about what the coder has not been given yet.
type container struct {
	bracket int // the offset of the opening bracket
	count   int // the whole names and values
	// name is the offset of the last name, and beforeName is the count at that point. The offset is -1 if there is none.
	name, beforeName int
	// hasUniqueNames says that the standard code would not have the coder check the object's names.
	hasUniqueNames bool
	inStruct       bool
}

// Encode writes v, which is not nil, as the coder's next value. No name may be due. If done is false, it has done nothing.
func (engine *CoderEngine) Encode(coder *jsontext.Encoder, v any) (done bool, err error) {
	root, isKnown := engine.roots.Get(mem.TypeID(v)).(*dynamicFunc)
	if !isKnown {
		root = engine.buildDynamicFunc(&engine.roots, v)
	}
	if root == nil {
		return false, nil
	}
	f, at := root.coderFunc, root.address(v)
	if at.IsNil() {
		return true, coder.WriteToken(jsontext.Null)
	}
	if f.ifDeclined != nil {
		if declined, err := engine.originals.CallHook(coder, at.Addr(f.typ).(jsonv2.MarshalerTo), false); !declined {
			return true, err
		}
		f = f.ifDeclined
	}
	if f.gainsNothing(at) || coder.StackDepth() >= maxCoderDepth {
		return true, f.original(coder, at.Value(f.typ), false)
	}
	return true, engine.begin(coder).run(f, at)
}

func (engine *CoderEngine) begin(coder *jsontext.Encoder) *coderCall {
	call := engine.v2.begin()
	if call.forCoder == nil {
		call.forCoder = &coderCall{v2Call: call}
	}
	c := call.forCoder
	c.owner, c.coder, c.state, c.top = engine, coder, engine.originals.State(coder), container{name: -1}
	c.depthLeft, c.streams, c.isInvalid = maxCoderDepth-coder.StackDepth(), c.state.BriskStreams(), c.state.BriskIsInvalid()
	return c
}

func (c *coderCall) run(f *coderFunc, v mem.Ref) error {
	defer c.finish()
	if i := c.value(0, f, v); i > 0 {
		c.commit(i)
	}
	c.panicAt, c.hasReturned = 0, true
	return c.failure
}

// finish releases the Encoder. After a panic of the user's, it leaves the coder as the standard code would have.
func (c *coderCall) finish() {
	if c.panicAt > 0 {
		c.update(c.panicAt)
	}
	if c.hasReturned && !c.wasCutShort {
		c.coder, c.state, c.failure, c.outer, c.opened, c.hasReturned = nil, nil, nil, c.outer[:0], 0, false
		c.end()
		Release(c.Encoder)
	}
}

// The methods below return the offset at which to go on, like a Func. That is 0 if the coder has all the output,
// and it is negative if the call has failed.

// value writes the value at v, for which f was built.
func (c *coderCall) value(i int, f *coderFunc, v mem.Ref) int {
	switch {
	case c.isInvalid:
	case f.kind == kindInt64:
		return c.counted(num.PutInt(c.buf, i, *mem.As[int64](v)))
	case f.kind == kindBool:
		return c.counted(c.Bool(i, mem.As[bool](v)))
	case f.kind == kindString:
		if end := c.text(i, *mem.As[string](v)); end > 0 {
			return c.counted(end)
		}
	case f.plain != nil && (!c.streams || f.isShort(v)):
		if end := c.try(func() int { return f.plain(c.Encoder, i, v) }); end > 0 {
			return c.counted(end)
		}
	case f.canWalk(v) && len(c.outer) < c.depthLeft:
		return f.walk(c, i, v)
	}
	return c.handOver(i, f, v)
}

// counted notes a value that has been written to the buffer, up to the given offset.
func (c *coderCall) counted(end int) int {
	c.top.count++
	return end
}

// text writes a string, or returns 0 if that fails.
func (c *coderCall) text(i int, s string) int {
	if c.canQuoteAtOnce(i, s) {
		if n := scan.QuoteVector(c.buf, i, s, c.escapes); n >= 0 {
			return i + n
		}
	}
	return c.try(func() int { return c.textInPieces(i, s) })
}

// try runs a write that calls no code of the user's. It returns 0 if that fails; see [v2Call.errorEncoderAt].
func (c *coderCall) try(write func() int) int {
	defer func() {
		if c.unwinding {
			c.unwinding, c.depth, c.wasCutShort = false, depthState{}, true
			_ = recover()
		}
	}()
	return write()
}

// handOver has the standard code write a value.
func (c *coderCall) handOver(i int, f *coderFunc, v mem.Ref) int {
	c.update(i)
	return c.resume(f.original(c.coder, v.Value(f.typ), c.top.inStruct))
}

// resume takes the result of a call that has written to the coder.
func (c *coderCall) resume(err error) int {
	if err != nil {
		c.failure = err
		return -1
	}
	c.isInvalid = c.state.BriskIsInvalid()
	return 0
}

// open starts an array or an object.
func (c *coderCall) open(i int, bracket byte, hasUniqueNames, isStruct bool) int {
	i = c.Reserve(i)
	c.outer = append(c.outer, c.top)
	c.top = container{bracket: i, name: -1, hasUniqueNames: hasUniqueNames, inStruct: isStruct || c.top.inStruct}
	return c.Byte(i, bracket)
}

// close ends the innermost container, unless the call has failed.
func (c *coderCall) close(i int, bracket byte) int {
	if i < 0 {
		return i
	}
	last := len(c.outer) - 1
	if last >= c.opened {
		c.top, c.outer = c.outer[last], c.outer[:last]
		return c.counted(c.Byte(c.Reserve(i), bracket))
	}
	c.update(i)
	c.top, c.outer, c.opened = c.outer[last], c.outer[:last], last
	if bracket == ']' {
		return c.resume(c.coder.WriteToken(jsontext.EndArray))
	}
	return c.resume(c.coder.WriteToken(jsontext.EndObject))
}

// flushIfLong must be called between the elements or members of a container, so that a stream's memory is bounded.
func (c *coderCall) flushIfLong(i int) int {
	if i > coderChunk && c.streams {
		return c.flushCoder(i)
	}
	return i
}

func (c *coderCall) flushCoder(i int) int {
	c.update(i)
	return c.resume(c.state.Flush())
}

// commit gives the coder all the output, which ends with a whole value, and lets it flush as it does after each token.
func (c *coderCall) commit(i int) int {
	c.update(i)
	if c.state.NeedFlush() {
		return c.resume(c.state.Flush())
	}
	return 0
}

// comma starts an element. The coder writes the comma that follows its own text.
func (c *coderCall) comma(i int) int {
	i = c.Reserve(i)
	if c.top.count > 0 {
		return c.Byte(i, ',')
	}
	return i
}

// countName notes a name that starts at i.
func (c *coderCall) countName(i int) {
	c.top.name, c.top.beforeName = i, c.top.count
	c.top.count++
}

// update moves the first i bytes of the output into the coder, and opens the containers that it does not know of.
func (c *coderCall) update(i int) {
	from := 0
	for ; c.opened < len(c.outer); c.opened++ {
		inner := &c.top
		if c.opened+1 < len(c.outer) {
			inner = &c.outer[c.opened+1]
		}
		c.move(&c.outer[c.opened], from, inner.bracket)
		from = inner.bracket + 1
		bracket := jsontext.BeginObject
		if c.storage[inner.bracket] == '[' {
			bracket = jsontext.BeginArray
		}
		_ = c.coder.WriteToken(bracket) // a value is due, the depth is low, and a coder never flushes after a bracket
		if inner.hasUniqueNames {
			c.state.BriskSkipNameChecks()
		}
	}
	c.move(&c.top, from, i)
	c.panicAt = 0
}

// move gives the coder the names and values of a container that lie between two offsets.
func (c *coderCall) move(in *container, from, to int) {
	switch {
	case in.count == 0:
		return
	case c.settings.spacing == nil:
		c.state.BriskAppend(c.undelimited(from, to), in.count, in.name-from)
	case in.beforeName == 0:
		c.appendSpaced(c.undelimited(from, to), in.count, in.name-from)
	default:
		c.appendSpaced(c.undelimited(from, in.name), in.beforeName, -1)
		c.appendSpaced(c.undelimited(in.name, to), in.count-in.beforeName, 0)
	}
	in.count, in.name, in.beforeName = 0, -1, 0
}

// undelimited returns a part of the output without the comma or colon at its end, which the coder writes with what follows.
func (c *coderCall) undelimited(from, to int) []byte {
	if last := c.buf.At(to - 1); last == ',' || last == ':' {
		to--
	}
	return c.storage[from:to]
}

func (engine *CoderEngine) has(options schema.V2Options) bool { return engine.v2.Has(options) }
