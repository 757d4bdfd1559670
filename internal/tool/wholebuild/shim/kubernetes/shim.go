// Package kubernetes is the engine as sigs.k8s.io/json calls it in a whole build. No source file imports it:
// "briskjson go" links it in, and adds forward.go.txt to that module's fork of encoding/json.
package kubernetes

// Engine has the methods of briskEngine in forward.go.txt.
type Engine struct{}

// NewEngine returns the engine to give to BriskConnect.
func NewEngine() *Engine { return new(Engine) }
