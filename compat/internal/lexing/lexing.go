// Package lexing gives package compatcode access to the state of a jlexer.Lexer. The Lexer must
// have just the API of easyjson's, so it cannot have exported methods for this.
package lexing

// Package jlexer sets these. Each takes a *jlexer.Lexer, which cannot be named here without an import cycle.
var (
	// SkipToEnd moves the lexer to the end of its input.
	SkipToEnd func(lexer any)
	// Transient returns the flag that says that the lexer's input will be overwritten, so that no decoded value may point into it.
	Transient func(lexer any) *bool
	// Report adds a non-fatal error about the input from start to end.
	Report func(lexer any, start, end int, reason string)
)
