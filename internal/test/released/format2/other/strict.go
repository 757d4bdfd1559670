package other

import "go/token"

// Strict refuses unknown members, also in a struct of another module.
type Strict struct{ At token.Position }
