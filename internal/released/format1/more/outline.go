package more

import "github.com/briskjson/briskjson/internal/released/format1/more/other"

// Current holds a struct whose fields are checked at run time, and have not changed.
type Current struct{ Kept other.Kept }
