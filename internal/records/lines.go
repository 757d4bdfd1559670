package records

import (
	"bytes"

	"github.com/briskjson/briskjson/internal/scan"
)

// lines splits JSON Lines. It does not look inside them, so one bad line spoils no other.
type lines struct {
	*source
	done     int  // lines that have ended
	searched int  // unread bytes known to hold no newline
	refused  bool // the current line was too long, and is being discarded
}

func (l *lines) next(r *Record, _ any) bool {
	if !l.begun {
		if err := l.begin(); err != nil {
			return l.finish(r, 1, err)
		}
	}
	for l.begun && !l.finished {
		unread := l.unread()
		length := bytes.IndexByte(unread[l.searched:], '\n')
		switch {
		case length >= 0:
			length += l.searched + 1
		case l.err == nil:
			return l.await(r)
		case !l.atEOF():
			return l.finish(r, l.done+1, l.err)
		default:
			length, l.finished = len(unread), true
		}
		if l.take(r, length) {
			return true
		}
	}
	return false
}

// await handles a line that has not ended. It refuses one that is too long already.
func (l *lines) await(r *Record) bool {
	l.searched = len(l.unread())
	refusing := !l.refused && l.searched-len(ByteOrderMark+"\r") > l.limit
	if refusing {
		*r, l.refused = Record{Number: l.done + 1, Offset: l.offset(), Err: tooLarge(l.limit)}, true
	}
	if l.refused {
		l.pos, l.searched = len(l.buf), 0
	}
	return refusing
}

// take consumes a whole line of the given length, and reports whether it is a record.
func (l *lines) take(r *Record, length int) bool {
	end, refused := l.pos+length, l.refused
	l.skipMark() // files that were joined have one each
	text, offset := l.buf[l.pos:end], l.offset()
	l.pos, l.done, l.searched, l.refused = end, l.done+1, 0, false
	text = trimLast(trimLast(text, '\n'), '\r')
	switch {
	case refused:
		return false
	case len(text) > l.limit:
		*r = Record{Number: l.done, Offset: offset, Err: tooLarge(l.limit)}
	case len(text) == 0, text[0] <= ' ' && scan.SkipSpace(text, 0) == len(text):
		return false
	default:
		*r = Record{Text: text, Number: l.done, Offset: offset}
	}
	return true
}

func trimLast(b []byte, c byte) []byte {
	if len(b) > 0 && b[len(b)-1] == c {
		return b[:len(b)-1]
	}
	return b
}
