package records

import (
	"bytes"
	"fmt"
	"io"
	"sync"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Read decodes all of r as one record. It reads at most one byte past the limit, for which see [Limit].
func Read(base *decode.Engine, r io.Reader, v any, limit int, flags decode.Flags) error {
	buf, _ := buffers.Get().(*[]byte)
	text, err := readAll(r, (*buf)[:0], Limit(limit))
	if err == nil {
		err = checkEncoding(text)
	}
	if err == nil {
		if bytes.HasPrefix(text, []byte(scan.ByteOrderMark)) {
			copy(text, "   ") // so that offsets still count from the start of the stream
		}
		if err = unmarshalBorrowed(base, text, v, withDefaults(flags), 0); err != nil {
			err = withHint(err, text)
		}
	}
	if *buf = text; pool.Keeps(cap(text)) {
		buffers.Put(buf)
	}
	return err
}

// withHint puts any advice in the message, since the caller has no text to give to Explain.
func withHint(err error, text []byte) error {
	if hint := hintFor(err, nil, text); hint != "" {
		return fmt.Errorf("%w (%s)", err, hint)
	}
	return err
}

func readAll(r io.Reader, text []byte, limit int) ([]byte, error) {
	for idle := 0; idle < patience; idle++ {
		if len(text) == cap(text) {
			text = append(make([]byte, 0, min(max(2*len(text), firstSize), limit)+1), text...)
		}
		n, err := r.Read(text[len(text) : min(cap(text)-1, limit)+1])
		switch text = text[:len(text)+n]; {
		case len(text) > limit:
			return text, tooLarge(limit)
		case err == io.EOF:
			return text, nil
		case err != nil:
			return text, err
		case n > 0:
			idle = 0
		}
	}
	return text, io.ErrNoProgress
}
