package app

//go:generate briskjson -all -std_marshalers -nodecoder

type NoDecoder struct{ A int }
