package json

import (
	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/kernel/pool"
)

// Append appends the JSON encoding of v to b. It writes nothing beyond the result, and
// allocates nothing if b has enough capacity and v is a pointer. On failure it returns b as it was.
func Append(b []byte, v any, flags AppendFlags) ([]byte, error) {
	return encode.StandardEngine.Append(b, v, flags.internal())
}

// Parse decodes the first value in b into what v points to, and returns what follows,
// without leading space. Its cost depends on that value alone, not on the rest.
//
// After a syntax error the rest is nil, since no later value can be found. After any
// other error it is the same as on success.
func Parse(b []byte, v any, flags ParseFlags) (rest []byte, err error) {
	return decode.StandardEngine.Parse(b, v, flags.internal(), nil)
}

// SetPoolLimit sets the size in bytes above which a buffer is dropped after a call, not
// kept for the next one, and returns the previous limit. It is 4 MiB at first. The limit
// applies to the whole program, and may be changed at any time.
func SetPoolLimit(bytes int) int { return pool.SetLimit(bytes) }
