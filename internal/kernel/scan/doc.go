// Package scan is the byte-level kernel. It finds the ends of strings, space and whole values, checks
// UTF-8, and escapes and unescapes text. It knows nothing of Go types, and creates no errors.
//
// Each of its main types answers one question:
//
//   - [Scanner]: is this text valid so far, and what may come next? It can resume at any byte.
//   - [PathStack] and [PathTo]: which keys and indexes lead to this position?
//   - [Walker]: where is this member or element? It checks nothing, and serves queries.
//   - [Text]: where does this token end? It is the padded copy of the input that the decoder reads.
//   - [Validator]: does this value of a Text repeat a key, or have invalid UTF-8?
//   - [Layout]: where are the space and the punctuation that are outside strings?
//
// Much of the package works on masks, which have one bit for each byte of a 64-byte block, the first
// byte lowest. Each vector routine has a twin in Go that works on eight bytes at a time and gives the
// same result. The choice between them is made once, at start-up.
package scan

// MaxDepth is the deepest nesting that encoding/json accepts.
const MaxDepth = 10000
