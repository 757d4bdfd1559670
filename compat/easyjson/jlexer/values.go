package jlexer

import "github.com/briskjson/briskjson/internal/kernel/scan"

// SkipRecursive checks and discards one whole value.
func (l *Lexer) SkipRecursive() {
	l.peek()
	delim := l.delim
	l.drop()
	switch {
	case delim == 0 || l.fatal != nil:
	case delim == ']' || delim == '}':
		l.pos = l.start
		l.failSyntax()
	default:
		if l.pos = scan.Skip(l.Data, l.start, scan.MaxDepth); l.pos == 0 {
			l.failSkip()
		}
	}
}

func (l *Lexer) failSkip() {
	reason := "skipped array/object json value is invalid"
	s := scan.Scanner{MaxDepth: scan.MaxDepth}
	if _, status := s.Scan(l.Data, l.start, false); status == scan.More {
		reason = "EOF reached while skipping array/object or token"
	}
	l.pos = len(l.Data)
	l.fatal = &LexerError{Reason: reason, Offset: l.pos}
}

// Raw checks one whole value and returns its text, which is part of Data.
func (l *Lexer) Raw() []byte {
	l.SkipRecursive()
	if l.fatal != nil {
		return nil
	}
	return l.Data[l.start:l.pos:l.pos]
}

// Interface reads one whole value as encoding/json does into an empty interface.
func (l *Lexer) Interface() any { return l.value(scan.MaxDepth) }

// value reads a value in which at most depthLeft containers may nest.
func (l *Lexer) value(depthLeft int) any {
	switch kind := l.CurrentToken(); {
	case kind == TokenString:
		return l.String()
	case kind == TokenNumber:
		return l.Float64()
	case kind == TokenBool:
		return l.Bool()
	case kind == TokenNull:
		l.drop()
	case kind == TokenUndef || l.delim == ']' || l.delim == '}':
		l.failSyntax()
	case depthLeft == 0:
		l.fail("exceeded max depth")
	case l.delim == '[':
		elements := []any{}
		for l.drop(); !l.IsDelim(']'); l.WantComma() {
			elements = append(elements, l.value(depthLeft-1))
		}
		return l.endContainer(elements)
	default:
		members := map[string]any{}
		for l.drop(); !l.IsDelim('}'); l.WantComma() {
			key := l.String()
			l.WantColon()
			members[key] = l.value(depthLeft - 1)
		}
		return l.endContainer(members)
	}
	return nil
}

// endContainer reads the closing delimiter, and returns the container unless there has been an error.
func (l *Lexer) endContainer(container any) any {
	l.drop()
	if l.fatal != nil {
		return nil
	}
	return container
}
