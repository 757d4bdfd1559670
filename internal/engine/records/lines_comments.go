package records

import (
	"bytes"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/stream"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// This file finds the comments of JSON Lines that are no part of a record. Those within one are left to its decoding.

func (l *lines) allowsComments() bool { return l.flags&decode.AllowComments != 0 }

func (l *lines) openComment(number int, offset int64) {
	l.comment = &Record{Number: number, Offset: offset, Err: stream.UnclosedComment(offset)}
}

// skipComments returns the length of the /* */ comments with which a line starts, including one that is open already.
// The line may be incomplete, so it spares the last byte of a comment that stays open, which may be the start of its end.
func (l *lines) skipComments(line []byte, number int, offset int64) (n int) {
	for {
		if l.comment == nil {
			at := scan.SkipSpace(line, n)
			if !bytes.HasPrefix(line[at:], []byte("/*")) {
				return n
			}
			l.openComment(number, offset+int64(at))
			n = at + len("/*")
		}
		length := bytes.Index(line[n:], []byte("*/"))
		if length < 0 {
			return max(n, len(line)-1)
		}
		n, l.comment = n+length+len("*/"), nil
	}
}

// trimComments cuts from a whole line the comments before its record, and one after it that goes on in the next line. Only a valid
// array or object can be followed by such a comment. Otherwise a stray line such as [GET] /* or 404 /* would hide the records after it.
func (l *lines) trimComments(line []byte, offset int64) ([]byte, int64) {
	n := l.skipComments(line, l.count, offset)
	if line, offset = line[n:], offset+int64(n); l.comment != nil {
		return nil, offset
	}
	if len(line) > l.limit || !bytes.HasPrefix(line[scan.SkipSpace(line, 0):], []byte("//")) && !bytes.Contains(line, []byte("/*")) {
		return line, offset
	}
	blanked, end := l.flags.Leniency().BlankLine(line)
	switch start := scan.SkipSpace(blanked, 0); {
	case start == len(line):
		return nil, offset
	case end < len(line) && scan.IsOpener(blanked[start]) && scan.Valid(blanked[:end]):
		l.openComment(l.count, offset+int64(end))
		return line[:end], offset
	}
	return line, offset
}
