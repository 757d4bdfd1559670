package records

import (
	"errors"
	"io"
	"iter"
	"reflect"
	"sync/atomic"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/stream"
	"github.com/briskjson/briskjson/internal/engine/typeinfo"
)

// Config says how to read one stream.
type Config struct {
	Engine  *decode.Engine
	Flags   decode.Flags
	Limit   int // the most bytes that one record may have
	Workers int // how many goroutines decode, the caller's included
	// At is the JSON Pointer of the array for Elements.
	At       string
	Captures []Capture
	// Wrap returns the error to yield for a record whose Err is set.
	Wrap func(Record) error
	// NewArena is set if each value needs to live only until the next one.
	NewArena func() Arena

	mode decode.Mode
	// serial is the memory of the loop, if it has no workers.
	serial reused
}

// Arena is memory for values that can be used again.
type Arena interface {
	decode.Arena
	Reset()
}

// reused is the memory for a record, or for a batch. The zero value has none.
type reused struct {
	arena Arena
	// isYielded says that the arena's values have been yielded. They stay valid until another is decoded, so the last one always does.
	isYielded bool
}

// next returns the arena in which to decode, or nil.
func (r *reused) next() decode.Arena {
	if r.arena == nil {
		return nil
	}
	if r.isYielded {
		r.isYielded = false
		r.arena.Reset()
	}
	return r.arena
}

// UseCodec reports whether an option is a Codec, and if so applies its rules.
func (c *Config) UseCodec(option any) bool {
	config, ok := typeinfo.ConfigOf(option)
	if config != nil {
		c.Engine = decode.EngineOf(config)
		c.Flags |= c.Engine.Flags
	}
	return ok
}

// withDefaults adds the flag that streams have unless they are told otherwise. If both flags
// for UTF-8 are given, the refusal stays, so that no option weakens the rules of a Codec.
func withDefaults(flags decode.Flags) decode.Flags {
	if flags&decode.AllowInvalidUTF8 == 0 {
		flags |= decode.RejectInvalidUTF8
	}
	return flags
}

// One core does best with reads that stay in its cache. Several cores wait for each other before
// every read, so they need reads to be rare. Their larger buffer also spaces out garbage
// collections, each of which stops them all.
const (
	serialReadSize   = 64 << 10
	parallelReadSize = 8 << 20
)

// newSource returns a source that can hold any text of up to the given length.
func (c *Config) newSource(r io.Reader, longest int) *source {
	readSize := serialReadSize
	if c.Workers > 1 {
		readSize = parallelReadSize
	}
	return &source{reader: r, readSize: readSize, maxSize: max(readSize, longest+lookahead)}
}

// Lines returns the values on the lines of r.
func Lines[T any](r io.Reader, c Config) iter.Seq2[T, error] {
	if c.At != "" || c.Captures != nil {
		return onlyError[T](errors.New("json: At and Capture are options of Elements, not of Lines"))
	}
	c.Flags = withDefaults(c.Flags)
	split, wrap := &lines{source: c.newSource(r, c.Limit), limit: c.Limit, flags: c.Flags}, c.Wrap
	c.Wrap = func(r Record) error { return wrap(split.withHint(r, reflect.TypeFor[T]())) }
	return iterate[T](split.source, split, &c)
}

// Elements returns the elements of the array in r.
func Elements[T any](r io.Reader, c Config) iter.Seq2[T, error] {
	c.Flags, c.mode = withDefaults(c.Flags), decode.Checked // the splitter validates each element
	split, err := newElements(stream.Leniently(r, c.Flags), &c, reflect.TypeFor[T]())
	if err != nil {
		return onlyError[T](err)
	}
	return iterate[T](split.source, split, &c)
}

// onlyError returns a sequence that yields just err.
func onlyError[T any](err error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var zero T
		yield(zero, err)
	}
}

var errUsed = errors.New("json: the iterator has been used, and a stream can be read only once")

func iterate[T any](s *source, split splitter, c *Config) iter.Seq2[T, error] {
	var used atomic.Bool
	return func(yield func(T, error) bool) {
		if used.Swap(true) {
			onlyError[T](errUsed)(yield)
			return
		}
		switch err := s.begin(); {
		case err != nil:
			onlyError[T](c.Wrap(Record{Number: 1, Err: err}))(yield)
		case c.Workers > 1:
			inParallel(s, split, c, yield)
		default:
			serially(s, split, c, yield)
		}
	}
}

func serially[T any](s *source, split splitter, c *Config, yield func(T, error) bool) {
	var r Record
	value := new(T)
	reusable := c.Engine.CallsNoMethods(value)
	var target any // where the splitter may decode, if it is safe to try that and undo it
	if reusable && c.Flags&decode.ZeroCopy == 0 {
		target = value
	}
	if c.NewArena != nil {
		c.serial.arena, reusable = c.NewArena(), true
	}
	for more := true; more; more = s.fill() {
		for split.next(&r, target) {
			c.decode(&r, value, &c.serial)
			if !yield(*value, c.errorOf(&r)) {
				return
			}
			c.serial.isYielded = true
			if reusable && (r.Err == nil || c.NewArena == nil) { // A method's error may hold its receiver.
				var zero T
				*value = zero
			} else {
				value = new(T) // a user's method may have kept its receiver
			}
		}
	}
}

// decode stores r in what v points to, or sets r.Err.
func (c *Config) decode(r *Record, v any, memory *reused) {
	if r.Err != nil || r.isDecoded {
		return
	}
	text, mode := r.Text, c.mode
	if mode != decode.Checked {
		text, mode = decode.Standardize(text, c.Flags)
	}
	if r.Err = stream.UnmarshalBuffered(c.Engine, text, v, c.Flags, mode, memory.next()); r.Err != nil {
		r.diagnose(nil, text, c.Flags)
		r.Err = c.Engine.PlaceRefusal(r.Err, text)
	}
}

// errorOf returns the error to yield with a record.
func (c *Config) errorOf(r *Record) error {
	if r.Err == nil {
		return nil
	}
	return c.Wrap(*r)
}
