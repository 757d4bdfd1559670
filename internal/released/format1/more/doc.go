// Package more is the rest of the frozen sample of format 1, written by the same generator.
// It is a package of its own because a run may rewrite the generated files beside its output.
package more
