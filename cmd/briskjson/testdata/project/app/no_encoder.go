package app

//go:generate briskjson -all -std_marshalers -noencoder

type NoEncoder struct{ A int }
