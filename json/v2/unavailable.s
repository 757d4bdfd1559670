//go:build !((go1.27 && goexperiment.jsonv2) || go1.28)

// Only a package with an assembly file may declare a function without a body, as unavailable.go does.
