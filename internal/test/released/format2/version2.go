package format2

// Version2 has the code of that version, which opens and closes its object by itself.
type Version2 struct {
	Name   string
	Count  int
	Small  int32
	Large  int64
	Weight float64
	Ready  bool
	Inner  Versioned
	Next   *Version2
}
