package app

//go:generate briskjson -all -snake_case

type SnakeOuter struct {
	*SnakeBase
	OwnID int
}
