package format2

// Fast has the JSON that ffjson gave it.
type Fast struct {
	Count int `json:",string"`
	Zero  int `json:",omitzero"`
}
