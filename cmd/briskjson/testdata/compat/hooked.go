package p

import "github.com/briskjson/briskjson/compat/easyjson"

//go:generate briskjson -all -compat easyjson -no_std_marshalers -disallow_unknown_fields

// Hooked has standard methods of its own, which call the generated ones.
type Hooked struct{ Calls int }

func (h Hooked) MarshalJSON() ([]byte, error) {
	h.Calls++
	return easyjson.Marshal(h)
}
