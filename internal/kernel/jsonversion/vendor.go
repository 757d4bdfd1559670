//go:build briskjson_never

package jsonversion

// The command briskjson go links this package in, but no program imports it. The import makes go mod vendor copy it.
// It stands here because the command and every public package lead to this one.
import _ "github.com/briskjson/briskjson/internal/tool/wholebuild/shim"
