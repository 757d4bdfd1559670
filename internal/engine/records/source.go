// Package records splits a stream into JSON Lines or into the elements of an array,
// and decodes them in order on one core or several. It also writes such streams.
package records

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

const (
	firstSize = 8 << 10 // of a buffer
	margin    = 64      // past the limit: room to see that a record has ended or is too long
	patience  = 100     // with reads that give neither bytes nor an error
)

// ErrTooLarge is the cause of every refusal for size.
var ErrTooLarge = errors.New("value too large")

// Limit returns the size of a record that n allows: itself, or the default if it is not positive.
func Limit(n int) int {
	if n <= 0 {
		return 64 << 20
	}
	return n
}

func tooLarge(limit int) error {
	return fmt.Errorf("json: %w: the limit is %d bytes", ErrTooLarge, limit)
}

// Record is one line or element, or a failure to find one.
type Record struct {
	// Text is valid until the stream is read again. It is nil if no whole record was found.
	Text []byte
	// Number counts from 1, and Offset is where Text starts in the stream.
	Number int
	Offset int64
	Err    error
	// Place, if set, says where Err is, since that is in no record. Hint suggests a way out.
	Place, Hint string

	stored bool // the splitter has decoded it
}

// A splitter finds the records in what a source has read. It never reads.
type splitter interface {
	// next sets r, or returns false if the source must read more or is finished. If v is
	// not nil it points to a zero value, into which the record may be decoded on the way.
	next(r *Record, v any) bool
}

// source is a window on a stream.
type source struct {
	reader io.Reader
	limit  int // on one record
	chunk  int // how much to read at once
	spare  int // how much more than a record may have to be held

	buf      []byte
	pos      int   // where the unread part of buf starts
	dropped  int64 // bytes of the stream before buf
	err      error // from the reader, to be met once buf is used up
	begun    bool  // the stream's encoding has been checked
	finished bool  // there are no more records
}

func (s *source) unread() []byte { return s.buf[s.pos:] }
func (s *source) offset() int64  { return s.dropped + int64(s.pos) }
func (s *source) atEOF() bool    { return s.err == io.EOF } //nolint:errorlint // only EOF itself ends a stream

// fill reads once, so that it waits for no more than is needed. It reports false if
// the stream is finished.
func (s *source) fill() bool {
	if s.finished {
		return false
	}
	// The buffer starts small, for short streams, and grows while reads fill it.
	unread, size := s.unread(), cap(s.buf)
	switch {
	case len(s.buf) == size && size < s.chunk:
		s.buf = append(make([]byte, 0, min(max(4*size, firstSize), s.chunk)), unread...)
	case len(unread) == size:
		s.buf = append(make([]byte, 0, min(2*size-margin, max(s.limit, s.spare))+margin), unread...)
	case s.pos > 0:
		s.buf = append(s.buf[:0], unread...)
	}
	s.dropped, s.pos = s.offset(), 0
	for range patience {
		n, err := s.reader.Read(s.buf[len(s.buf):cap(s.buf)])
		if s.buf, s.err = s.buf[:len(s.buf)+n], err; n > 0 || err != nil {
			return true
		}
	}
	s.err = io.ErrNoProgress
	return true
}

// begin skips a byte-order mark and refuses other encodings, once enough has arrived
// to tell. No record is complete before that.
func (s *source) begin() error {
	undecided := len(s.buf) < 2 || string(s.buf) == scan.ByteOrderMark[:2] ||
		len(s.buf) < 4 && (s.buf[0] == 0 || s.buf[1] == 0 || s.buf[0] == 0xFF)
	if undecided && s.err == nil {
		return nil
	}
	s.begun = true
	s.skipMark()
	return checkEncoding(s.buf)
}

func (s *source) skipMark() {
	if bytes.HasPrefix(s.unread(), []byte(scan.ByteOrderMark)) {
		s.pos += len(scan.ByteOrderMark)
	}
}

// finish makes r the last record, with an error at the current position.
func (s *source) finish(r *Record, number int, err error) bool {
	*r, s.finished = Record{Number: number, Offset: s.offset(), Err: err}, true
	return true
}
