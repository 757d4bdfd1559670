// Package kubernetes tests that a whole build does not change what sigs.k8s.io/json does. It is a module of its own,
// so that the root module requires nothing. Run it with -count=1, since the go command cannot see what it builds.
package kubernetes
