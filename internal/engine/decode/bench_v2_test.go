//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode_test

import (
	"testing"

	json "github.com/briskjson/briskjson/json/v2"
)

func BenchmarkV2(b *testing.B) {
	benchmark(b, func(data []byte, v any) error { return json.Unmarshal(data, v) })
}
