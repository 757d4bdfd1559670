package jlexer

import "github.com/briskjson/briskjson/compat/internal/lexing"

func init() {
	lexing.Finish = func(lexer any) {
		l, _ := lexer.(*Lexer)
		l.pos = len(l.Data)
	}
	lexing.Report = func(lexer any, start, end int, reason string) {
		l, _ := lexer.(*Lexer)
		l.report(&LexerError{Reason: reason, Offset: start, Data: string(l.Data[start:end])})
	}
}
