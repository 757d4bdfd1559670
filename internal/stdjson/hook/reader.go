//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package hook

import (
	"bytes"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"sync"

	"github.com/briskjson/briskjson/internal/kernel/pool"
)

// Reader calls UnmarshalJSONFrom methods, one at a time.
//
// Its coder reads a bytes.Buffer, which it does in place, so a method may keep what it
// reads. Resetting the coder costs as much as reading a short value. So from the second value on,
// the coder is given a chunk of spaces, and each short value is copied into that just ahead of it.
type Reader struct {
	coder jsontext.Decoder
	input bytes.Buffer
	// unread is the part of the chunk that the coder has yet to reach, if it is ready for another value.
	unread   []byte
	settings Settings
	start    int
	// longest is the longest value so far, and so bounds the names that the coder has copied.
	longest int
}

// A method may keep its bytes alive, so a chunk is no larger than those that small decoded values share.
const chunkSize, maxInChunk = 512, 64

var readers = sync.Pool{New: func() any { return new(Reader) }}

// GetReader returns a Reader, to be given back with Release.
func GetReader() *Reader { return readers.Get().(*Reader) }

// Release keeps r for reuse.
func (r *Reader) Release() {
	if pool.Keeps(r.longest) {
		r.unread, r.longest = nil, 0
		r.reset(nil, nil)
		readers.Put(r)
	}
}

// Call has u, which must have the method, read a valid value. If the method declines,
// having read nothing, the value is for whatever would have applied without it.
func (r *Reader) Call(u any, value []byte, s Settings) (declined bool, err error) {
	rest := r.load(value, s)
	_, before := r.coder.StackIndex(0)
	err = u.(jsonv2.UnmarshalerFrom).UnmarshalJSONFrom(&r.coder)
	_, after := r.coder.StackIndex(0)
	declined, err = outcome(err, r.coder.StackDepth(), after-before)
	if err == nil && !declined && s&Quoted == 0 { // a bracket makes the coder forget that option
		r.unread = rest
	}
	return declined, err
}

// Start returns the offset that the coder gave the last value.
func (r *Reader) Start() int { return r.start }

// load puts value before the coder. It returns the part of the chunk after it.
func (r *Reader) load(value []byte, s Settings) (rest []byte) {
	chunk, isFirst := r.unread, r.longest == 0
	r.unread, r.start, r.longest = nil, 0, max(r.longest, len(value))
	switch {
	case isFirst || len(value) > maxInChunk:
		r.reset(value, readingOptions.get(s))
		return nil
	case len(chunk) <= len(value) || s != r.settings:
		chunk, r.settings = bytes.Repeat([]byte(" "), chunkSize), s
		r.reset(chunk, readingOptions.get(s))
	}
	copy(chunk, value)
	r.coder.PeekKind() // the last method may have looked ahead, and found the end
	r.start = chunkSize - len(chunk)
	return chunk[len(value)+1:]
}

// reset gives the coder new input. If a method has recovered from a panic in a call on that coder, the
// coder believes that it is still within the call, and Reset panics. Nothing else shows that state.
func (r *Reader) reset(input []byte, options jsonv2.Options) {
	defer func() {
		if recover() != nil {
			r.coder = *jsontext.NewDecoder(&r.input, options)
		}
	}()
	r.input = *bytes.NewBuffer(input)
	r.coder.Reset(&r.input, options)
}
