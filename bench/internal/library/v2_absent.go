//go:build !(go1.27 && goexperiment.jsonv2)

package library

func compatibleV2() []Library { return nil }

func fastestV2() []Library { return nil }

// Version2 returns nothing, since the toolchain has no encoding/json/v2.
func Version2() []Library { return nil }

// Forwarded is as [Version2].
func Forwarded() []Library { return nil }
