package app

//go:generate briskjson -all -omit_empty

type OmitEmpty struct {
	A int
	B []int
	C int `json:",!omitempty"`
}
