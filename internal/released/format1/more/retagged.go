package more

import "github.com/briskjson/briskjson/internal/released/format1/more/other"

// Outdated holds a struct whose fields are checked at run time, and have changed.
type Outdated struct{ Retagged other.Retagged }
