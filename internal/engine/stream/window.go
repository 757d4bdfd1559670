package stream

import (
	"bytes"
	"io"

	"github.com/briskjson/briskjson/internal/engine/decode"
)

// A Window is the part of a stream that is in memory. The [Decoder] and package records each have one.
// They differ in how they size it, because a Decoder must read exactly as encoding/json does.
type Window struct {
	Buf     []byte
	Pos     int   // where the unread part of Buf starts
	ReadErr error // the reader's error, which counts only once Buf has proved too short
	dropped int64 // how many bytes of the stream came before Buf
}

// Unread returns the bytes that have been read from the stream but not yet consumed.
func (w *Window) Unread() []byte { return w.Buf[w.Pos:] }

// Offset returns the position of the first unread byte in the stream.
func (w *Window) Offset() int64 { return w.dropped + int64(w.Pos) }

// AtEOF reports whether the reader has no more to give.
func (w *Window) AtEOF() bool { return w.ReadErr == io.EOF } //nolint:errorlint // only EOF itself ends a stream

// MoveTo drops the consumed bytes, and moves the unread ones to the start of buf, which may be Buf itself.
func (w *Window) MoveTo(buf []byte) {
	w.Buf, w.dropped, w.Pos = append(buf[:0], w.Unread()...), w.Offset(), 0
}

// UnmarshalBuffered decodes text that lies in a Window, whose memory will be reused. The zero-copy flags let values point
// into their input, so under those flags the values share one copy of the text, unless they are copied to an arena.
func UnmarshalBuffered(engine *decode.Engine, text []byte, v any, flags decode.Flags, mode decode.Mode, arena decode.Arena) error {
	if flags&decode.ZeroCopy != 0 && arena == nil {
		return engine.Unmarshal(bytes.Clone(text), v, flags, mode)
	}
	return engine.UnmarshalIn(text[:len(text):len(text)], v, flags&^decode.ZeroCopy, mode|decode.Transient|decode.Pooled, arena)
}
