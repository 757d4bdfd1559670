package format2

// Versioned is in a file that has the compiler check its version.
type Versioned struct{ N int }
