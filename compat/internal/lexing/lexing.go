// Package lexing lets generated code move a jlexer.Lexer, whose API has no way to do so.
package lexing

// Set by package jlexer. Each takes a *jlexer.Lexer, which cannot be named here.
var (
	// Finish moves the lexer to the end of its input.
	Finish func(lexer any)
	// Transient returns the mark that says that the lexer's input will be overwritten.
	Transient func(lexer any) *bool
	// Report adds a non-fatal error about the input from start to end.
	Report func(lexer any, start, end int, reason string)
)
