package format2

// Older and Account hold each other, and their files have different flags.
type Older struct {
	LastName string
	Account  *Account `json:",omitempty"`
}
