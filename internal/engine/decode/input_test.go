package decode

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// scribbler overwrites its argument, as a method that compacts or unescapes in place does.
type scribbler struct{}

func (*scribbler) UnmarshalJSON(text []byte) error {
	copy(text, bytes.Repeat([]byte("]"), len(text)))
	return nil
}

type scribbled struct {
	Inner struct {
		Short, Long, Last scribbler
		After             int
	}
}

// scribbledInput starts a document whose second value is so long that the call gives up its copy for the method.
func scribbledInput(rest string) []byte {
	return []byte(`{"Inner":{"Short":[1],"Long":["` + strings.Repeat("x", 2*smallInput) + `"],"Last":[2],` + rest)
}

func TestErrorsAfterAMethodHasChangedItsBytes(t *testing.T) {
	for _, rest := range []string{`"After":"text"}}`, `"After":1}x`} {
		var got, want scribbled
		err, wantErr := Unmarshal(scribbledInput(rest), &got, 0, 0), json.Unmarshal(scribbledInput(rest), &want)
		if !reflect.DeepEqual(err, wantErr) || got != want {
			t.Errorf("%s: got %v and %v, want %v and %v", rest, got, err, want, wantErr)
		}
	}
}

func TestKubernetesPathsAfterAMethodHasChangedItsBytes(t *testing.T) {
	var paths []string
	call := KubernetesCall{Flags: CaseSensitive | DisallowUnknownFields, Report: func(path string, _ bool) bool {
		paths = append(paths, path)
		return true
	}}
	outcome := NewKubernetes().Unmarshal(scribbledInput(`"After":"text"}}`), new(scribbled), call)
	if !slices.Equal(outcome.Fields, []string{"Inner", "After"}) {
		t.Errorf("the type error is at %q", outcome.Fields)
	}
	NewKubernetes().Unmarshal(scribbledInput(`"new":1},"other":2}`), new(scribbled), call)
	if !slices.Equal(paths, []string{"Inner.new", "other"}) {
		t.Errorf("the unknown keys are %q", paths)
	}
}
