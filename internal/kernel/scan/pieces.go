package scan

// MaxPiece is the most input that one call of an assembly routine is given. Such a call
// cannot be preempted, so a garbage collection holds every goroutine until it returns.
// This much takes about a millisecond at worst.
const MaxPiece = 1 << 20

// preemptionPoint lets the scheduler in between two calls of assembly. A signal almost
// never lands in the few instructions of the loop around them, but a function that calls
// another checks on entry whether it should yield.
//
//go:noinline
func preemptionPoint() { doNothing() }

//go:noinline
func doNothing() {}
