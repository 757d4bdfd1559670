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
func Read(engine *decode.Engine, r io.Reader, v any, limit int, flags decode.Flags) error {
	limit, flags = Limit(limit), withDefaults(flags)
	buf := buffers.Get().(*[]byte)
	var s source
	s.Buf, s.reader, s.readSize, s.maxSize = (*buf)[:0], r, firstBufferSize, limit+1
	s.read(limit + 1)
	text, err := s.Buf, s.ReadErr
	if len(text) > limit {
		err = tooLarge(limit)
	} else if s.AtEOF() {
		err = checkEncoding(text)
	}
	if err == nil {
		if bytes.HasPrefix(text, []byte(scan.ByteOrderMark)) {
			copy(text, "   ") // so that offsets still count from the start of the stream
		}
		if err = stream.UnmarshalBuffered(engine, text, v, flags, 0, nil); err != nil {
			err = withHint(err, text, flags)
		}
	}
	if pool.Keeps(cap(text)) {
		*buf = text
		buffers.Put(buf)
	}
	return err
}

// withHint puts any hint in the message, since the caller of Read has no text to give to Explain.
func withHint(err error, text []byte, flags decode.Flags) error {
	r := Record{Err: err}
	r.diagnose(nil, text, flags)
	if r.Hint != "" {
		return fmt.Errorf("%w (%s)", r.Err, r.Hint)
	}
	return r.Err
}
