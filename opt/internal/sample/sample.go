// Package sample has types with generated code, for the tests of package opt.
package sample

import "github.com/briskjson/briskjson/opt"

//go:generate go run ../../../cmd/briskjson -all

// Optional has optional fields.
type Optional struct {
	ID    opt.Value[int]     `json:"id,omitzero"`
	Name  opt.Value[string]  `json:"name,omitzero"`
	Price opt.Value[float64] `json:"price,omitzero"`
	Sold  opt.Value[bool]    `json:"sold,omitzero"`
}

// Plain has the same fields as Optional, in plain form.
type Plain struct {
	ID    int     `json:"id,omitzero"`
	Name  string  `json:"name,omitzero"`
	Price float64 `json:"price,omitzero"`
	Sold  bool    `json:"sold,omitzero"`
}

//briskjson:json
type (
	// Optionals is a list with generated code.
	Optionals []Optional
	// Plains is a list with generated code.
	Plains []Plain
)
