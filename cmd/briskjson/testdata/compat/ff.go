package p

//go:generate briskjson -compat ffjson

type Level int

func (Level) MarshalText() ([]byte, error)  { return []byte("high"), nil }
func (l *Level) UnmarshalText([]byte) error { *l = 9; return nil }

//briskjson:json
type Old struct {
	Level Level
	Int   int    `json:",string"`
	Bool  bool   `json:",string"`
	Text  string `json:",string"`
}
