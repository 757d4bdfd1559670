package app

//go:generate briskjson -all -disallow_unknown_fields

type Strict struct {
	A      int
	Hidden int `json:"-"`
}
