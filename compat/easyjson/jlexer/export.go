package jlexer

import "github.com/briskjson/briskjson/compat/internal/lexing"

func init() {
	lexing.SkipToEnd = func(l any) { l.(*Lexer).pos = len(l.(*Lexer).Data) }
	lexing.Transient = func(l any) *bool { return &l.(*Lexer).transient }
	lexing.Report = func(l any, start, end int, reason string) {
		l.(*Lexer).report(reason, start, l.(*Lexer).Data[start:end])
	}
}
