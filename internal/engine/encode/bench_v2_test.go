//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	jsonv2 "encoding/json/v2"
	"io"
	"testing"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2opt"
)

func v2EngineFor(options ...jsonv2.Options) *V2Engine {
	engines := v2opt.Cache[V2Engine]{Direction: schema.Encoding, Prepare: NewV2Engine}
	return engines.Get(options)
}

func BenchmarkV2Marshal(b *testing.B) { benchmarkSamples(b, v2EngineFor().Marshal) }

func BenchmarkV2MarshalWrite(b *testing.B) {
	engine := v2EngineFor()
	benchmark(b, sliceOf(200, sampleOrder), func(v any) ([]byte, error) { return nil, engine.MarshalWrite(io.Discard, v) })
}
