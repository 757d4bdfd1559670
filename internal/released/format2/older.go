package format2

// Older has code of format 1, which was written when Account had none.
type Older struct {
	LastName string
	Account  *Account `json:",omitempty"`
}
