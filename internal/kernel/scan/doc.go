// Package scan is the byte-level kernel: it finds the ends of strings, space and
// whole values, checks UTF-8, and escapes, unescapes and reformats text. It knows
// nothing of Go types and words no errors.
//
// Each vector routine has a twin in Go that works a word at a time. The choice
// between them is made once, at start-up.
package scan

// MaxDepth is the deepest nesting that encoding/json accepts.
const MaxDepth = 10000
