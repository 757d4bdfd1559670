package format2

// Stub has only stubs.
type Stub struct{ N int }
