package app

//go:generate briskjson -all -snake_case -no_std_marshalers

type NoStd struct{ UserID int }
