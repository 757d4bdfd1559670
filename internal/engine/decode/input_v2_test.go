//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	jsonv2 "encoding/json/v2"
	"fmt"
	"testing"

	"github.com/briskjson/briskjson/internal/stdjson/v2opt"
)

func TestV2ErrorsAfterAMethodHasChangedItsBytes(t *testing.T) {
	engine := NewV2Engine(v2opt.Read(nil))
	for _, rest := range []string{`"After":"text"}}`, `"After":1,}}`, `"After":1,"After":2}}`, `"After":1}}x`} {
		var got, want scribbled
		err, wantErr := engine.Unmarshal(scribbledInput(rest), &got), jsonv2.Unmarshal(scribbledInput(rest), &want)
		if fmt.Sprint(err) != fmt.Sprint(wantErr) || got != want {
			t.Errorf("%s: got %v and %v, want %v and %v", rest, got, err, want, wantErr)
		}
	}
}
