package app

//go:generate briskjson -all

type Plain struct{ UserID int }

//briskjson:skip
type Skipped struct{}

// easyjson:skip
type EasySkipped struct{}

// Ignored says so in mid-line. ffjson: ignore
type Ignored struct{}
