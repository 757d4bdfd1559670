package app

//go:generate briskjson -all -stubs

type Stub struct{ A int }
