package draft

type Inner struct{ A int }

type Inlined struct {
	In   Inner          `json:",inline"`
	Rest map[string]int `json:",inline"`
}

type Outer struct{ List []Inlined }

type Ignored struct {
	In Inner `json:",embed"`
}

type Unknown struct {
	Rest map[string]int `json:",unknown"`
}

type Quoted struct {
	A int `json:"'a,b'"`
}

type Formatted struct {
	B []byte `json:",format:hex"`
}
