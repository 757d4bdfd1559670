package records

import (
	"bytes"
	"fmt"
	"io"
	"sync"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/stream"
	"github.com/briskjson/briskjson/internal/kernel/pool"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Read decodes all of r as one record. It reads at most one byte past the limit, for which see [Limit].
func Read(engine *decode.Engine, r io.Reader, v any, limit int, flags decode.Flags) (err error) {
	limit = Limit(limit)
	buf := buffers.Get().(*[]byte)
	var s source
	s.Buf, s.reader, s.readSize, s.maxSize = (*buf)[:0], r, firstBufferSize, limit+1
	s.read(limit + 1)
	switch {
	case len(s.Buf) > limit:
		err = tooLarge(limit)
	case s.AtEOF():
		err = decodeWhole(engine, s.Buf, v, withDefaults(flags))
	default:
		err = s.ReadErr
	}
	if pool.Keeps(cap(s.Buf)) {
		*buf = s.Buf
		buffers.Put(buf)
	}
	return err
}

// decodeWhole decodes all that a reader has given, and may change it.
func decodeWhole(engine *decode.Engine, text []byte, v any, flags decode.Flags) error {
	if err := CheckEncoding(text); err != nil {
		return engine.PlaceRefusal(err, text)
	}
	if bytes.HasPrefix(text, []byte(scan.ByteOrderMark)) {
		copy(text, "   ") // so that offsets still count from the start of the stream
	}
	text, mode := decode.Standardize(text, flags)
	if err := stream.UnmarshalBuffered(engine, text, v, flags, mode, nil); err != nil {
		return engine.PlaceRefusal(WithHint(err, text, flags), text)
	}
	return nil
}

// WithHint puts any hint in the message, as for the caller of Read, who has no text to give to Explain.
func WithHint(err error, text []byte, flags decode.Flags) error {
	r := Record{Err: err}
	r.diagnose(nil, text, flags)
	if r.Hint != "" {
		return fmt.Errorf("%w (%s)", r.Err, r.Hint)
	}
	return r.Err
}
