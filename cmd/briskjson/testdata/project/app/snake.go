package app

//go:generate briskjson -all -snake_case

import "example.com/p/other"

type Snake struct {
	UserID    int
	Named     int `json:"KeptAs"`
	Foreign   other.Plain
	Camel     *Camel
	Plain     Plain
	Anonymous []struct{ HTTPCode int }
}

type SnakeBase struct{ BaseID int }

type SnakePage[T any] struct{ PageItems []T }
