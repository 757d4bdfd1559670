package stream

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// A lenientReader reads a stream with spaces in place of its comments and trailing commas.
type lenientReader struct {
	scan.Blanker
	source io.Reader
	// byValue stops at the first token after a top-level value, until that is asked for. What follows may be no JSON at all.
	byValue bool

	buf []byte
	raw []byte // what has been read from the source, but not blanked
	err error  // the source's, which is due once raw is empty
	// out has been blanked. It is delivered as far as pos, and can be as far as settled.
	out          []byte
	pos, settled int
}

// Leniently returns r, or a reader that blanks in it what the flags allow beside JSON.
func Leniently(r io.Reader, flags decode.Flags) io.Reader {
	if flags.Leniency() == 0 {
		return r
	}
	return &lenientReader{Blanker: scan.Blanker{Leniency: flags.Leniency()}, source: r}
}

func (r *lenientReader) Read(p []byte) (int, error) {
	for r.pos == r.settled {
		switch {
		case len(r.raw) > 0 && !r.mayBeInMark():
			r.blank()
		case r.err == io.EOF && r.settled < len(r.out): //nolint:errorlint // only EOF itself ends a stream
			r.End()
			r.settled = len(r.out)
		case r.err != nil:
			return 0, r.takeError()
		case !r.fill(len(p)):
			return 0, nil
		}
	}
	n := copy(p, r.out[r.pos:r.settled])
	r.pos += n
	return n, nil
}

func (r *lenientReader) isAtStart() bool { return r.Offset == 0 && len(r.out) == 0 }

// mayBeInMark reports whether all that has come so far is a part of a byte-order mark.
func (r *lenientReader) mayBeInMark() bool {
	return r.isAtStart() && r.err == nil && len(r.raw) < len(scan.ByteOrderMark) && strings.HasPrefix(scan.ByteOrderMark, string(r.raw))
}

// fill reads about as much as is wanted, and reports whether it got bytes or an error.
func (r *lenientReader) fill(wanted int) bool {
	const most = 1 << 20
	if size := min(max(wanted, minCapacity), most); len(r.buf) < size {
		r.buf = make([]byte, size)
	}
	kept := copy(r.buf, r.raw)
	n, err := r.source.Read(r.buf[kept:])
	r.raw, r.err = r.buf[:kept+n], err
	return n > 0 || err != nil
}

func (r *lenientReader) blank() {
	if r.isAtStart() && bytes.HasPrefix(r.raw, []byte(scan.ByteOrderMark)) {
		copy(r.raw, "   ")
	}
	r.Drop(r.pos)
	r.out, r.pos = r.out[:copy(r.out, r.out[r.pos:])], 0
	for more := true; more; more = !r.byValue && len(r.raw) > 0 {
		before := len(r.out)
		r.out = r.Append(r.out, r.raw)
		r.raw = r.raw[len(r.out)-before:]
	}
	r.settled = r.Settled(r.out)
}

// takeError returns the source's error once, since a Decoder tries its reader again in each call.
func (r *lenientReader) takeError() (err error) {
	err, r.err = r.err, nil
	if err == io.EOF { //nolint:errorlint // only EOF itself ends a stream
		if at := r.End(); at >= 0 {
			return UnclosedComment(at)
		}
	}
	return err
}

// UnclosedComment is the offset of a comment within which the stream has ended.
type UnclosedComment int64

// Error gives the offset.
func (at UnclosedComment) Error() string {
	return fmt.Sprintf("json: the comment at offset %d of the stream is not closed", int64(at))
}

// Unwrap says that the stream is cut off.
func (UnclosedComment) Unwrap() error { return io.ErrUnexpectedEOF }

// readAhead returns what r has taken from its source and not yet delivered.
func (r *lenientReader) readAhead() []byte { return slices.Concat(r.out[r.pos:], r.raw) }

// SetFlags replaces the flags. Those that allow more than JSON also apply to what has been read ahead.
func (d *Decoder) SetFlags(flags decode.Flags) {
	d.Flags = flags
	if r, ok := d.Reader.(*lenientReader); ok {
		r.Leniency = flags.Leniency()
		return
	}
	if flags.Leniency() == 0 {
		return
	}
	blanker := scan.Blanker{Leniency: flags.Leniency(), Offset: d.Offset(), Depth: d.grammar.Depth(), AfterValue: d.grammar.Separator() == ','}
	d.Reader = &lenientReader{Blanker: blanker, source: d.Reader, byValue: true, raw: d.takeUnread()}
}
