//go:build !(go1.27 && goexperiment.jsonv2)

package library

func compatibleV2() []Library { return nil }

func fastestV2() []Library { return nil }
