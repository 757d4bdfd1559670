package app

//go:generate briskjson -all -lower_camel_case -snake_case

type Camel struct{ UserID int }
