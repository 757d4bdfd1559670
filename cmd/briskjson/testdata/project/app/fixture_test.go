package app

//go:generate briskjson -all -snake_case

type fixture struct{ TestID int }
