package app_test

import (
	"testing"

	"example.com/p/app"
	"github.com/briskjson/briskjson/json"
)

// The generator does not load this package, so the struct here inherits generated methods.
func TestPromotedMethodsAreIgnored(t *testing.T) {
	var v struct {
		app.Twin[int]
		Own int
	}
	const text = `{"A":[1],"Own":2}`
	if err := json.Unmarshal([]byte(text), &v); err != nil {
		t.Fatal(err)
	}
	if got, err := json.Marshal(v); string(got) != text {
		t.Errorf("got %s, %v", got, err)
	}
}
