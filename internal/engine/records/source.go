// Package records splits a stream into JSON Lines or into the elements of an array, and decodes
// these records in order, on one core or several. It also writes such streams.
//
// A source buffers the stream, a splitter finds the records in what the source holds, and an
// iterator decodes and yields them. The iterator lets the source read only once it has yielded every
// whole record, so a record never waits for a read that may block.
package records

import (
	"bytes"
	"io"
	"math"

	"github.com/briskjson/briskjson/internal/engine/stream"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

const (
	firstBufferSize = 8 << 10
	// lookahead is how far past the limit a splitter may have to look, to see that a record has ended or is too long.
	lookahead = 64
	// maxEmptyReads is how often in a row a reader may return neither bytes nor an error, as in package bufio.
	maxEmptyReads = 100
)

// Limit returns the size of a record that n allows: n itself, or the default if n is not positive.
func Limit(n int) int {
	if n <= 0 {
		return 64 << 20
	}
	return min(n, math.MaxInt-lookahead)
}

// Record is one line or element, or a failure to find one.
type Record struct {
	// Text is valid until the stream is read again. It is nil if no whole record was found.
	Text []byte
	// Number counts from 1, and Offset is where Text starts in the stream.
	Number int
	Offset int64
	Err    error
	// Place says where Err occurred, if that was outside any record. Hint names its likely cause.
	Place, Hint string

	isDecoded bool // the splitter has already decoded the record
}

// A splitter finds the records in what a source has read. It never reads.
type splitter interface {
	// next sets r, or returns false if the source must read more or is finished. If v is not nil
	// it points to a zero value, into which the splitter may decode the record on the way.
	next(r *Record, v any) bool
}

// source reads a stream into a buffer of bounded size.
type source struct {
	stream.Window
	reader   io.Reader
	readSize int  // the buffer grows to this size for as long as reads fill it
	maxSize  int  // it grows further, up to this size, only if one record fills it
	finished bool // there are no more records
}

// fill reads once, so that it waits for no more than is needed. It reports false if the stream is finished.
func (s *source) fill() bool {
	if !s.finished {
		s.read(1)
	}
	return !s.finished
}

// read adds at least wanted bytes to the buffer, or sets ReadErr.
func (s *source) read(wanted int) {
	for emptyReads := 0; wanted > 0 && s.ReadErr == nil; {
		switch size := cap(s.Buf); {
		case len(s.Buf) == size && size < s.readSize:
			s.MoveTo(make([]byte, min(max(4*size, firstBufferSize), s.readSize)))
		case len(s.Buf) == size && s.Pos == 0:
			s.MoveTo(make([]byte, min(2*size+lookahead, s.maxSize)))
		case s.Pos > 0:
			s.MoveTo(s.Buf)
		}
		n, err := s.reader.Read(s.Buf[len(s.Buf):min(cap(s.Buf), s.maxSize)])
		s.Buf, s.ReadErr, wanted = s.Buf[:len(s.Buf)+n], err, wanted-n
		if n > 0 {
			emptyReads = 0
		} else if emptyReads++; emptyReads == maxEmptyReads && err == nil {
			s.ReadErr = io.ErrNoProgress
		}
	}
}

// begin reads just enough to tell the stream's encoding, and refuses UTF-16 and UTF-32.
// No record can be complete before then, so this delays none.
func (s *source) begin() error {
	for s.ReadErr == nil && (len(s.Buf) < 2 || string(s.Buf) == scan.ByteOrderMark[:2] ||
		len(s.Buf) < 4 && (s.Buf[0] == 0 || s.Buf[1] == 0 || s.Buf[0] == 0xFF)) {
		s.read(1)
	}
	s.skipByteOrderMark()
	return CheckEncoding(s.Buf)
}

func (s *source) skipByteOrderMark() {
	if bytes.HasPrefix(s.Unread(), []byte(scan.ByteOrderMark)) {
		s.Pos += len(scan.ByteOrderMark)
	}
}

// finish makes r the last record, with an error at the current position.
func (s *source) finish(r *Record, number int, err error) {
	*r, s.finished = Record{Number: number, Offset: s.Offset(), Err: err}, true
}
