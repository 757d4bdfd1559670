package main

import (
	"os"
	"reflect"
)

// This call makes the linker keep every exported method.
func init() { println(reflect.ValueOf(Order{}).MethodByName(os.Args[0]).IsValid()) }
