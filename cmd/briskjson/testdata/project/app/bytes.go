package app

//go:generate briskjson -all -byte

type Blob []byte

type Bytes struct {
	A []byte
	B Blob
	C [2]byte
	D map[string][]byte
}
