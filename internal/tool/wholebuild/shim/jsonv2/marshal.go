//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package jsonv2

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/stdjson/v2opt"
)

// marshalEngine has the methods of briskMarshalEngine in marshal.go.txt.
type marshalEngine struct{}

// NewEncodeFunc returns the function that writes values under some options, or nil if one of them is unknown.
func (marshalEngine) NewEncodeFunc(options json.Options, hasFunction func(reflect.Type) bool, originals encode.Originals) func(*jsontext.Encoder, any) (done bool, err error) {
	settings := v2opt.Read([]json.Options{options})
	if settings == nil {
		return nil
	}
	return encode.NewCoderEngine(settings, hasFunction, originals).Encode
}
