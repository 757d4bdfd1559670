//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"encoding/json"
	jsonv2 "encoding/json/v2"
	"errors"
	"reflect"
	"time"

	"github.com/briskjson/briskjson/internal/kernel/rfc3339"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

func (c *v2Call) slowTime(i int, p *time.Time) int {
	text, start, end := c.stringValue(i, reflect.ValueOf(p).Elem(), v2err.None)
	if start < 0 {
		return end
	}
	when, n := rfc3339.Parse(text)
	if n == 0 || n != len(text) { // It is outside RFC 3339, if it is a time at all.
		err := jsonv2.Unmarshal(c.text.Bytes.Slice(start, end-start), &when, c.options.Options, json.ReportErrorsWithLegacySemantics(false))
		if err != nil {
			return c.methodError(start, end, schema.TimeType, errors.Unwrap(err))
		}
	}
	*p = when
	return end
}
