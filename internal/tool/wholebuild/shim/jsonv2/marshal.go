//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package jsonv2

type marshalEngine struct{}
