//go:build (go1.27 && goexperiment.jsonv2) || go1.28

// Package jsonv2 is the engine as encoding/json/v2 calls it in a whole build. No source file imports it:
// "briskjson go" links it in, and adds the files *.go.txt to encoding/json/v2.
package jsonv2

// Engine has the methods of briskEngine in forward.go.txt.
type Engine struct {
	marshalEngine
	unmarshalEngine
}

// NewEngine returns the engine to give to BriskConnect.
func NewEngine() *Engine { return new(Engine) }
