// Package decode turns JSON into Go values.
//
// An [Engine] builds one [Func] for each Go type, from the shape that package schema gives it. A file
// holds the code for one kind of value, such as struct.go or map.go. Its fast path serves
// encoding/json, the strict flags and encoding/json/v2 alike. Where v2 behaves differently, the slow path
// calls [v2Handler], whose code is in the file of the same name that ends in _v2.go.
//
// Every decoding function takes the offset of a value, perhaps with space before it, and returns the
// offset just after the value. It returns no error. A value that does not fit its destination is
// recorded and skipped. On bad syntax the function returns the offset of the zero byte that follows
// the input. Every further step fails there too, so the calls unwind with no test of their own.
//
// Reads of the input have no bounds checks. That is safe because the input is a [scan.Text]: no step
// moves past the zero byte, and no load reaches further beyond it than the text's padding.
package decode
