package records

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"iter"
	"reflect"
	"sync/atomic"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// Config says how to read one stream.
type Config struct {
	Engine  *decode.Engine
	Flags   decode.Flags
	mode    decode.Mode
	Limit   int // on the bytes of one record
	Workers int // goroutines that decode, the caller's included
	// At is the JSON Pointer of the array for Elements.
	At       string
	Captures []Capture
	// Wrap returns the error to yield for a record whose Err is set.
	Wrap func(Record) error
}

// The sizes of reads. One core does best with what stays in its cache. Several wait for
// each other before every read, so they need it to be rare. Their larger buffer also
// spaces out garbage collections, each of which stops them all.
const (
	serialChunk    = 64 << 10
	chunkPerWorker = 4 << 20
	largestChunk   = 8 << 20
)

var errUsed = errors.New("json: the iterator has been used, and a stream can be read only once")

// Lines returns the values on the lines of r.
func Lines[T any](r io.Reader, c Config) iter.Seq2[T, error] {
	if c.At != "" || c.Captures != nil {
		return refusal[T](errors.New("json: At and Capture are options of Elements, not of Lines"))
	}
	c.Flags = withDefaults(c.Flags)
	split, wrap := &lines{source: c.source(r)}, c.Wrap
	c.Wrap = func(r Record) error { return wrap(split.withHint(r, reflect.TypeFor[T]())) }
	return iterate[T](split.source, split, c)
}

// Elements returns the elements of the array in r.
func Elements[T any](r io.Reader, c Config) iter.Seq2[T, error] {
	s := c.source(r)
	c.Flags, c.mode = withDefaults(c.Flags), decode.Checked
	split := elements{source: s, element: reflect.TypeFor[T](), base: c.Engine, flags: c.Flags}
	if c.At == "" && c.Captures == nil {
		return iterate[T](s, &split, c)
	}
	root, longest, err := c.routes()
	if err != nil {
		return refusal[T](err)
	}
	s.spare = len(`\u0000`)*longest + len(`""`)
	return iterate[T](s, &nested{
		elements: split, pointer: c.At, keyLimit: s.spare, grammar: scan.Scanner{MaxDepth: scan.MaxDepth},
		root: root, due: root, envelope: newEnvelope(c.Flags, c.Limit),
	}, c)
}

func refusal[T any](err error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var zero T
		yield(zero, err)
	}
}

func (c *Config) source(r io.Reader) *source {
	s := &source{reader: r, limit: c.Limit, chunk: serialChunk}
	if c.Workers > 1 {
		s.chunk = min(c.Workers, largestChunk/chunkPerWorker) * chunkPerWorker
	}
	return s
}

func iterate[T any](s *source, split splitter, c Config) iter.Seq2[T, error] {
	var used atomic.Bool
	return func(yield func(T, error) bool) {
		switch {
		case used.Swap(true):
			refusal[T](errUsed)(yield)
		case c.Workers > 1:
			inParallel(s, split, &c, yield)
		default:
			serially(s, split, &c, yield)
		}
	}
}

func serially[T any](s *source, split splitter, c *Config, yield func(T, error) bool) {
	var r Record
	value := new(T)
	reusable := c.Engine.CallsNoMethods(value)
	var early any // where the splitter may decode
	if reusable && c.Flags&decode.ZeroCopy == 0 {
		early = value
	}
	for s.fill() {
		for split.next(&r, early) {
			if c.decode(&r, value); !yield(*value, c.outcome(&r)) {
				return
			}
			if reusable {
				var zero T
				*value = zero
			} else {
				value = new(T) // a user's method may have kept its receiver
			}
		}
	}
}

// decode stores r in what v points to, or sets r.Err.
func (c *Config) decode(r *Record, v any) {
	if r.Err == nil && !r.stored {
		r.Err = unmarshalBorrowed(c.Engine, r.Text, v, c.Flags, c.mode)
	}
}

func (c *Config) outcome(r *Record) error {
	if r.Err == nil {
		return nil
	}
	return c.failure(*r)
}

func (c *Config) failure(r Record) error {
	r.Hint = cmp.Or(r.Hint, hintFor(r.Err, nil, r.Text))
	return c.Wrap(r)
}

// unmarshalBorrowed decodes text whose memory will be reused.
func unmarshalBorrowed(base *decode.Engine, text []byte, v any, flags decode.Flags, mode decode.Mode) (err error) {
	if flags&decode.ZeroCopy != 0 {
		err = base.Unmarshal(bytes.Clone(text), v, flags, mode)
	} else {
		err = base.Unmarshal(text[:len(text):len(text)], v, flags, mode|decode.Transient|decode.Pooled)
	}
	if err != nil {
		return blameEncoding(err, nil, text, flags)
	}
	return nil
}

// Adopt reports whether an option is a Codec, and if so applies its rules.
func (c *Config) Adopt(option any) bool {
	config, ok := typeinfo.ConfigOf(option)
	if config != nil {
		c.Engine = decode.EngineOf(config)
		c.Flags |= c.Engine.Flags
	}
	return ok
}
