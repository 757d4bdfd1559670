package encode

import (
	"bytes"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// Most MarshalJSON methods that return an object have just had it from Marshal. The Encoder that
// wrote it is then on top of the pool, with those bytes still in its buffer. If they are equal, the
// method's result is valid, compact and escaped, and needs none of the passes that would see to that.

// maxEcho is a length within which nothing can nest to over half the limit.
const maxEcho = scan.MaxDepth

// isEcho reports whether out is known to be what Marshal wrote.
func (e *Encoder) isEcho(out []byte) bool {
	last, _ := encoders.Get().(*Encoder)
	same := last.proven > 0 && bytes.Equal(last.storage[:last.proven], out)
	encoders.Put(last)
	e.echoed = e.echoed || same
	return same
}

// putOnTop gives e to the pool. That favours what it was given first, so the Encoder of
// a call from within this one is taken out, and put back afterwards.
func (e *Encoder) putOnTop() {
	if !e.echoed {
		encoders.Put(e)
		return
	}
	inner := encoders.Get()
	e.echoed = false
	encoders.Put(e)
	encoders.Put(inner)
}
