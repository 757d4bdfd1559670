package jlexer

import "github.com/briskjson/briskjson/internal/kernel/scan"

// SkipRecursive checks and discards one whole value.
func (l *Lexer) SkipRecursive() {
	l.peek()
	delim := l.delim
	switch l.drop(); {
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
	if l.SkipRecursive(); l.fatal != nil {
		return nil
	}
	return l.Data[l.start:l.pos:l.pos]
}

// Interface reads one whole value as encoding/json does into an empty interface.
func (l *Lexer) Interface() any { return l.value(scan.MaxDepth) }

// value reads a value in which at most room containers may nest.
func (l *Lexer) value(room int) any {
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
	case room == 0:
		l.fail("exceeded max depth")
	case l.delim == '[':
		return l.array(room - 1)
	default:
		return l.object(room - 1)
	}
	return nil
}

func (l *Lexer) array(room int) any {
	elements := []any{}
	for l.drop(); !l.IsDelim(']'); l.WantComma() {
		elements = append(elements, l.value(room))
	}
	if l.drop(); l.fatal != nil {
		return nil
	}
	return elements
}

func (l *Lexer) object(room int) any {
	members := map[string]any{}
	for l.drop(); !l.IsDelim('}'); l.WantComma() {
		key := l.String()
		l.WantColon()
		members[key] = l.value(room)
	}
	if l.drop(); l.fatal != nil {
		return nil
	}
	return members
}
