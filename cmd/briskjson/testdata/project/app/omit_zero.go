package app

//go:generate briskjson -all -omit_zero

import "time"

type OmitZero struct {
	A time.Time
	B []int
	C int `json:",!omitzero"`
	D struct{ E []int }
}
