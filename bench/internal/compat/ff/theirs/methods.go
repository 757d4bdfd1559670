package theirs

import (
	"encoding/json"

	fflib "github.com/pquerna/ffjson/fflib/v1"
)

// Point has a hand-written fast marshaler.
type Point struct{ Name string }

// MarshalJSONBuf writes the name alone.
func (p *Point) MarshalJSONBuf(buf fflib.EncodingBuffer) error {
	fflib.WriteJsonString(buf, p.Name)
	return nil
}

// UnmarshalJSON reads what MarshalJSONBuf writes.
func (p *Point) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &p.Name) }
