package app

//go:generate briskjson -std_marshalers

type Unmarked struct{}

/*
 * easyjson:json
 */
type List []Unmarked

//briskjson:json
type (
	Table  map[int]*List
	Scalar int
)

//briskjson:json
//briskjson:noencoder
type OnlyDecodes struct{}

// ffjson: nodecoder
//
//briskjson:json
type OnlyEncodes struct{}
