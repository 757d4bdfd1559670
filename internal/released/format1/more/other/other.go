// Package other has structs whose unexported fields keep another package's generated
// code from checking them at compile time.
package other

// Kept is as it was at generation.
type Kept struct {
	Part
	FullName string
	Age      int `json:"years,omitempty"`
	_        int
}

// Part is embedded in Kept.
type Part struct{ PartID int }

// Retagged had no tag at generation, so the code for it is stale on purpose.
type Retagged struct {
	FullName string `json:"name"`
	_        int
}
