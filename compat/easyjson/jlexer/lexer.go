// Package jlexer stands in for github.com/mailru/easyjson/jlexer, so that hand-written
// UnmarshalEasyJSON methods need only a new import. It gives the same values and
// errors, except that it rejects the malformed numbers and strings that the original
// lets through.
package jlexer

import (
	"io"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// TokenKind is the kind of a token.
type TokenKind byte

// The kinds of token.
const (
	TokenUndef  TokenKind = iota // none
	TokenDelim                   // a bracket or a brace
	TokenString                  // a string
	TokenNumber                  // a number
	TokenBool                    // true or false
	TokenNull                    // null
)

// Lexer reads JSON a token at a time, and never looks beyond the token asked for.
// Make one as a literal with Data. After a fatal error its methods return zero values,
// so it is enough to check [Lexer.Error] at the end.
type Lexer struct {
	// Data is the input.
	Data []byte
	// UseMultipleErrors makes a value of the wrong type or range a non-fatal error.
	// The value is skipped, and the error kept for [Lexer.GetNonFatalErrors].
	UseMultipleErrors bool

	transient bool // Data will be overwritten, so generated code must not point into it

	start, pos int // the bounds of the latest token

	kind      TokenKind // of the token that is fetched but not yet read
	delim     byte      // that token if it is a TokenDelim, and otherwise 0
	separator byte      // the comma or colon that must come next, or 0
	opened    bool      // a container has begun, and has no element yet

	text      []byte // the latest number, or the inside of the latest string
	escaped   bool   // that string has escapes
	exact     bool   // that number is an integer whose magnitude is known
	magnitude uint64

	fatal    error
	nonFatal []*LexerError
}

// FetchToken scans the next token, dropping one that is fetched but not yet read.
// The other methods fetch for themselves.
func (l *Lexer) FetchToken() {
	l.drop()
	data, i := l.Data, l.pos
	for ; i < len(data); i++ {
		if c := data[i]; c == l.separator && c != 0 {
			l.separator = 0
		} else if !scan.IsSpace(c) {
			break
		}
	}
	l.start, l.pos = i, i
	if i >= len(data) {
		l.AddError(io.EOF)
		return
	}
	switch c := data[i]; {
	case c == ']' || c == '}':
		// WantComma follows every element. If its comma has been read, that was a trailing comma.
		if !l.opened && l.separator != ',' {
			l.failSyntax()
			return
		}
		l.kind, l.delim, l.separator, l.pos = TokenDelim, c, 0, i+1
	case l.separator != 0:
		l.failSyntax()
	case c == '"':
		l.scanString()
	case scan.IsDigit(c) || c == '-':
		l.scanNumber()
	case c == '[' || c == '{':
		l.kind, l.delim, l.opened, l.pos = TokenDelim, c, true, i+1
	case c == 't':
		l.scanLiteral("true", TokenBool)
	case c == 'f':
		l.scanLiteral("false", TokenBool)
	default:
		l.scanLiteral("null", TokenNull)
	}
}

func (l *Lexer) scanLiteral(word string, kind TokenKind) {
	end := l.pos + len(word)
	if end > len(l.Data) || string(l.Data[l.pos:end]) != word || !endsToken(l.Data, end) {
		l.failSyntax()
		return
	}
	l.kind, l.pos = kind, end
}

var boundaries = [256]bool{
	' ': true, '\t': true, '\n': true, '\r': true, ',': true, ':': true, '[': true, ']': true, '{': true, '}': true,
}

// endsToken reports whether a number or a literal may end at i.
func endsToken(data []byte, i int) bool { return i == len(data) || boundaries[data[i]] }

// peek fetches a token unless one is waiting.
func (l *Lexer) peek() {
	if l.kind == TokenUndef && l.fatal == nil {
		l.FetchToken()
	}
}

// drop marks the waiting token as read.
func (l *Lexer) drop() { l.kind, l.delim = TokenUndef, 0 }

// take reads a token of the given kind, or reports that it expected one.
func (l *Lexer) take(kind TokenKind, name string) bool {
	l.peek()
	if l.kind != kind || l.fatal != nil {
		l.mismatch(name)
		return false
	}
	l.kind = TokenUndef
	return true
}

// CurrentToken returns the kind of the next token without reading it, or TokenUndef
// after an error.
func (l *Lexer) CurrentToken() TokenKind {
	l.peek()
	if l.fatal != nil {
		return TokenUndef
	}
	return l.kind
}

// GetPos returns the offset after the latest token fetched.
func (l *Lexer) GetPos() int { return l.pos }

// IsStart reports whether nothing has been fetched yet.
func (l *Lexer) IsStart() bool { return l.pos == 0 }

// WantComma says that an element has ended: a comma or a closing delimiter must follow.
func (l *Lexer) WantComma() { l.separator, l.opened = ',', false }

// WantColon says that a key has ended: a colon must follow.
func (l *Lexer) WantColon() { l.separator, l.opened = ':', false }

// IsDelim reports whether the next token is the delimiter c. It is also true after
// an error, which ends a loop that waits for a closing delimiter.
func (l *Lexer) IsDelim(c byte) bool {
	l.peek()
	return l.delim == c || l.fatal != nil
}

// Delim reads the delimiter c.
func (l *Lexer) Delim(c byte) {
	found := l.IsDelim(c)
	l.drop()
	if !found {
		l.mismatch(string([]byte{c}))
	}
}

// IsNull reports whether the next token is null, without reading it.
func (l *Lexer) IsNull() bool {
	l.peek()
	return l.kind == TokenNull && l.fatal == nil
}

// Null reads null.
func (l *Lexer) Null() { l.take(TokenNull, "null") }

// Bool reads true or false.
func (l *Lexer) Bool() bool { return l.take(TokenBool, "bool") && l.Data[l.start] == 't' }

// Skip discards one token.
func (l *Lexer) Skip() {
	l.peek()
	l.drop()
}

// Consumed makes it an error for anything but space to remain.
func (l *Lexer) Consumed() {
	if l.fatal != nil {
		return
	}
	end := scan.SkipSpace(l.Data, l.pos)
	l.start, l.pos = l.start+end-l.pos, end
	if end < len(l.Data) {
		reason := "invalid character '" + string(rune(l.Data[end])) + "' after top-level value"
		l.fatal = &LexerError{Reason: reason, Offset: end, Data: string(l.Data[end:])}
	}
}
