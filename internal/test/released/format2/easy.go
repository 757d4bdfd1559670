package format2

import "encoding/json"

// Easy has the JSON that easyjson gave it.
type Easy struct {
	Digest [3]byte
	Number json.Number
	IDs    []int `json:",string"`
	Ratios map[float64]int
}
