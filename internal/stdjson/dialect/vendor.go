//go:build briskjson_never

package dialect

// The command briskjson go links this package in, but no program imports it. The import makes go mod vendor copy it.
import _ "github.com/briskjson/briskjson/internal/tool/wholebuild/shim"
