package more

// Draft has only stubs.
type Draft struct{ N int }
