//go:build briskjson_never

package dialect

// No program imports the package that briskjson go links in. This has go mod vendor copy it all the same.
import _ "github.com/briskjson/briskjson/internal/tool/wholebuild/shim"
