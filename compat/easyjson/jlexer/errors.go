package jlexer

import "fmt"

// LexerError describes malformed input, or a value of the wrong type or range.
type LexerError struct {
	Reason string
	Offset int
	// Data is some of the input, usually from near Offset.
	Data string
}

// Error returns the reason with its place.
func (e *LexerError) Error() string {
	return fmt.Sprintf("parse error: %s near offset %d of '%s'", e.Reason, e.Offset, e.Data)
}

// Ok reports whether there has been no fatal error.
func (l *Lexer) Ok() bool { return l.fatal == nil }

// Error returns the fatal error, if any. Input that ends between tokens gives io.EOF.
func (l *Lexer) Error() error { return l.fatal }

// AddError makes err the fatal error, unless there is one already. It ignores nil.
func (l *Lexer) AddError(err error) {
	if l.fatal == nil {
		l.fatal = err
	}
}

// AddNonFatalError reports err about the latest value. Without UseMultipleErrors it
// is fatal all the same. It ignores nil.
func (l *Lexer) AddNonFatalError(err error) {
	if err != nil {
		l.reportValue(err.Error())
	}
}

// GetNonFatalErrors returns the errors that UseMultipleErrors has gathered.
func (l *Lexer) GetNonFatalErrors() []*LexerError { return l.nonFatal }

// reportValue reports a non-fatal error about the latest value.
func (l *Lexer) reportValue(reason string) { l.report(reason, l.start, l.Data[l.start:l.pos]) }

// report records an error after which reading could go on. It keeps at most one for each value.
func (l *Lexer) report(reason string, offset int, text []byte) {
	err := &LexerError{Reason: reason, Offset: offset, Data: string(text)}
	switch n := len(l.nonFatal); {
	case !l.UseMultipleErrors:
		l.fatal = err
	case n == 0 || l.nonFatal[n-1].Offset != err.Offset:
		l.nonFatal = append(l.nonFatal, err)
	}
}

// maxExcerpt is the most text that an error quotes whole.
const maxExcerpt = 13

func excerpt(text []byte) string {
	if len(text) <= maxExcerpt {
		return string(text)
	}
	return string(text[:maxExcerpt-len("...")]) + "..."
}

// fail ends reading at pos. Near the end of the input easyjson quotes all of it, and
// callers compare such messages.
func (l *Lexer) fail(reason string) {
	switch {
	case l.fatal != nil:
	case len(l.Data)-l.pos <= maxExcerpt:
		l.fatal = &LexerError{Reason: reason, Offset: l.pos, Data: string(l.Data)}
	default:
		l.fatal = &LexerError{Reason: reason, Offset: l.pos, Data: excerpt(l.Data[l.pos:])}
	}
}

func (l *Lexer) failSyntax() { l.fail("syntax error") }

// mismatch reports that the latest token is not the expected one.
func (l *Lexer) mismatch(expected string) {
	if l.fatal != nil {
		return
	}
	if !l.UseMultipleErrors {
		l.fatal = &LexerError{Reason: "expected " + expected, Offset: l.pos, Data: excerpt(l.text)}
		return
	}
	l.drop()
	l.pos = l.start
	l.SkipRecursive()
	l.reportValue("expected " + expected)
	// The caller goes on to read a container, so it is shown an empty one.
	switch expected {
	case "[":
		l.kind, l.delim = TokenDelim, ']'
	case "{":
		l.kind, l.delim = TokenDelim, '}'
	}
}
