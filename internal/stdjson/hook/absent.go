//go:build !((go1.27 && goexperiment.jsonv2) || go1.28)

package hook

import "github.com/briskjson/briskjson/internal/stdjson/dialect"

// Reader is a placeholder for toolchains without package jsontext. Only a program that is built
// with Go 1.26's draft of version 2 can reach its methods.
type Reader struct{}

// GetReader returns a Reader.
func GetReader() *Reader { return new(Reader) }

// Release does nothing.
func (*Reader) Release() {}

// Call fails.
func (*Reader) Call(any, []byte, Settings) (declined bool, err error) {
	return false, dialect.DraftError("UnmarshalJSONFrom")
}

// Start returns 0.
func (*Reader) Start() int { return 0 }

// Writer is a placeholder, as [Reader] is.
type Writer struct{}

// GetWriter returns a Writer.
func GetWriter() *Writer { return new(Writer) }

// Release does nothing.
func (*Writer) Release() {}

// Call fails.
func (*Writer) Call(any, Settings) (out []byte, declined bool, err error) {
	return nil, false, dialect.DraftError("MarshalJSONTo")
}
