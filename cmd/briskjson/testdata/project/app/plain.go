package app

//go:generate briskjson -all

type Plain struct{ UserID int }

//briskjson:skip
type Skipped struct{}

// easyjson:skip
type EasySkipped struct{}

// ffjson: ignore
type Ignored struct{}
