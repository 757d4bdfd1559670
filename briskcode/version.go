package briskcode

// The window of versions of generated code that this module runs. Each file has the compiler check that its
// own version is within it. A file without that check is of version 1.
const (
	// MinVersion is the oldest version.
	MinVersion = 1
	// MaxVersion is the newest version.
	MaxVersion = 2
)

// UpgradeBriskjsonModule is the type of a constant that overflows if a file is newer than [MaxVersion].
// The compiler's message shows this name, which says what to do.
type UpgradeBriskjsonModule uint
