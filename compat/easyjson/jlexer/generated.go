package jlexer

import "github.com/briskjson/briskjson/compat/internal/lexing"

func init() {
	lexing.Finish = func(lexer any) {
		l, _ := lexer.(*Lexer)
		l.pos = len(l.Data)
	}
	lexing.Transient = func(lexer any) *bool {
		l, _ := lexer.(*Lexer)
		return &l.transient
	}
	lexing.Report = func(lexer any, start, end int, reason string) {
		l, _ := lexer.(*Lexer)
		l.report(&LexerError{Reason: reason, Offset: start, Data: string(l.Data[start:end])})
	}
}
