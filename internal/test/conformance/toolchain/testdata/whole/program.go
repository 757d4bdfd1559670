// This program says which engine encoding/json uses. It imports nothing of briskjson.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
)

type witness struct{ engine string }

func (w *witness) UnmarshalJSON([]byte) error {
	if w.engine = "plain"; strings.Contains(string(debug.Stack()), "/internal/engine/") {
		w.engine = "whole"
	}
	return nil
}

func engine() string {
	var w witness
	_ = json.Unmarshal([]byte("0"), &w)
	return w.engine
}

func main() {
	fmt.Println(engine(), os.Args[1:])
	if len(os.Args) > 1 {
		os.Exit(3)
	}
}
