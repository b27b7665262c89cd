// Loads the squares as a plugin, which shares this program's Go runtime.
package main

import (
	"fmt"
	"log"
	"plugin"
)

func main() {
	squares, err := plugin.Open("./plugin.so")
	if err != nil {
		log.Fatal(err)
	}
	sum, err := squares.Lookup("SumOfSquares")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sum.(func(int32) int32)(4))
}
