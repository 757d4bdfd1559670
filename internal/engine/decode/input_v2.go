//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"io"

	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// A stream is decoded a window at a time. A window is a part of the stream that ends between two tokens, and is loaded
// as the Decoder's text. Every fast path fails at the zero byte after it, and every slow path starts with
// [Decoder.skipSpace], which calls [v2Call.refill] there. So the fast paths need not know about streams.

// windowSize is how much of a stream is taken at once. It keeps the text and its copy in the processor's cache.
const windowSize = 64 << 10

// source is the input of a call: all of it, or the part of a stream that is still needed.
type source struct {
	// buf has the input from offset base on.
	buf  []byte
	base int64
	// reader gives the rest, until err says why it cannot.
	reader io.Reader
	err    error

	// token has read up to offset scanned of a token that has yet to end, so that a long one is read only once.
	token   scan.Scanner
	scanned int64
	// spare is the buffer between streams.
	spare []byte
}

func (s *source) open(reader io.Reader) {
	if s.spare == nil {
		s.spare = make([]byte, 0, smallInput)
	}
	s.buf, s.reader, s.err, s.scanned = s.spare[:0], reader, nil, 0
}

func (s *source) reset() {
	if s.reader != nil {
		s.spare, s.reader = s.buf, nil
	}
	s.buf, s.err = nil, nil
}

// from returns the text from an offset in the whole input on.
func (s *source) from(offset int64) []byte { return s.buf[offset-s.base:] }

// isFull reports whether too little room is left for a read.
func (s *source) isFull() bool { return len(s.buf) > cap(s.buf)/4*3 }

// read adds at least one byte, or sets err.
func (s *source) read() {
	if s.isFull() {
		s.buf = append(make([]byte, 0, 2*cap(s.buf)), s.buf...)
	}
	s.buf = s.buf[:len(s.buf)+s.readInto(s.buf[len(s.buf):min(cap(s.buf), len(s.buf)+windowSize)])]
}

// readInto takes an error only if it comes with no bytes, as encoding/json/jsontext does.
func (s *source) readInto(p []byte) (n int) {
	for n == 0 && s.err == nil {
		var err error
		if n, err = s.reader.Read(p); n == 0 {
			s.err = err
		}
	}
	return n
}

// readValue reads until the value at buf[i] has ended or gone wrong, and returns where.
func (s *source) readValue(i, depthLeft int) int {
	for scanner := (scan.Scanner{MaxDepth: depthLeft}); ; s.read() {
		var status scan.Status
		if i, status = scanner.Scan(s.buf, i, false); status != scan.More || s.err != nil {
			return i
		}
	}
}

// readAll reads a value and the space after it. It stops early at anything else.
func (s *source) readAll() {
	for i := s.readValue(0, scan.MaxDepth); s.err == nil; s.read() {
		if i = scan.SkipSpace(s.buf, i); i < len(s.buf) {
			return
		}
	}
}

// expectEnd returns an error unless only space follows the given offset.
func (s *source) expectEnd(offset int64) error {
	for i := int(offset - s.base); ; i = 0 {
		switch i = scan.SkipSpace(s.buf, i); {
		case i < len(s.buf):
			return v2err.Trailing(s.buf[i:], s.base+int64(i))
		case s.err == io.EOF: //nolint:errorlint // as readers are told to return it
			return nil
		case s.err != nil:
			return v2err.Reading(s.err)
		}
		s.base, s.buf = s.base+int64(len(s.buf)), s.buf[:0]
		s.read()
	}
}

// tokensEnd returns the end of the tokens from buf[start] on that more input could not change.
func (s *source) tokensEnd(start int, path *scan.PathStack) int {
	if s.err == io.EOF { //nolint:errorlint // as above
		return len(s.buf)
	}
	if s.scanned > s.base+int64(start) {
		if next, status := s.token.Scan(s.buf, int(s.scanned-s.base), false); status == scan.More {
			s.scanned = s.base + int64(next)
			return start
		}
	}
	for end := start + path.PastPunctuation(s.buf[start:]); ; {
		end, s.token = scan.SkipSpace(s.buf, end), scan.Scanner{}
		next, status := s.token.Scan(s.buf, end, false)
		switch status {
		case scan.More:
			s.scanned = s.base + int64(next)
			return end
		case scan.Invalid:
			return len(s.buf)
		}
		end = next
	}
}

// refill moves the window to the tokens that follow it, and reports whether there are any.
func (c *v2Call) refill() bool {
	s := &c.source
	if s.reader == nil || c.state != running || c.misplacedAt >= 0 {
		return false
	}
	for offset := c.windowAt + int64(c.text.Len); ; s.read() {
		start := scan.SkipSpace(s.buf, int(offset-s.base))
		if end := s.tokensEnd(start, &c.position.path); end > start {
			c.setWindow(start, end)
			return true
		}
		offset = s.base + int64(start)
		if s.err != nil {
			return start < len(s.buf) && c.setWindowToCutToken(start)
		}
		if s.isFull() && cap(s.buf) >= windowSize {
			c.discardBefore(c.windowAt + int64(c.text.Len))
		}
	}
}

// setWindowToCutToken is for a token that a failed read has cut short. Functions must see its kind, and then fail.
func (c *v2Call) setWindowToCutToken(start int) bool {
	c.setWindow(start, len(c.source.buf))
	if startsNumber(c.at(0)) {
		c.text.Load([]byte("-"))
	}
	return true
}

// extend moves the window so that it has all of the value at i, and returns where that then is.
func (c *v2Call) extend(i int) int {
	s, offset := &c.source, c.windowAt+int64(i)
	c.discardBefore(offset)
	start := int(offset - s.base)
	s.readValue(start, c.depthLeft)
	s.scanned = 0
	c.setWindow(start, s.tokensEnd(start, &c.position.path))
	return 0
}

// setWindow makes a part of the buffer the window.
func (c *v2Call) setWindow(start, end int) {
	if c.input.parkedText != nil {
		c.returnText()
	}
	c.input.bytes, c.windowAt = c.source.buf[start:end], c.source.base+int64(start)
	c.load()
}

// discardBefore drops what it can of the text before an offset, up to which all has been decoded.
func (c *v2Call) discardBefore(offset int64) {
	s, kept := &c.source, c.advancePath(offset)
	s.buf, s.base = s.buf[:copy(s.buf, s.from(kept))], kept
}

// sourceReader gives a source to a real decoder, from some offset on.
type sourceReader struct {
	// prefix stands for all before that.
	prefix []byte
	source *source
	offset int64
}

func (f *sourceReader) Read(p []byte) (n int, err error) {
	s := f.source
	switch {
	case len(f.prefix) > 0:
		n = copy(p, f.prefix)
		f.prefix = f.prefix[n:]
		return n, nil
	case len(s.from(f.offset)) > 0:
		n = copy(p, s.from(f.offset))
	case s.err == nil:
		// A method may read any amount, which is then not held here too.
		n = s.readInto(p)
		s.buf, s.base = s.buf[:0], f.offset+int64(n)
	}
	f.offset += int64(n)
	if n == 0 {
		return 0, s.err
	}
	return n, nil
}
