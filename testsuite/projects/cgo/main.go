// Goroutines call C, and C may call Go.
package main

/*
static __thread int operand;
static int square(int value) { operand = value; return operand * operand; }
*/
import "C"

import "fmt"

//export SumOfSquares
func SumOfSquares(count int32) int32 {
	squares := make(chan int32)
	for i := int32(1); i <= count; i++ {
		go func(value int32) { squares <- int32(C.square(C.int(value))) }(i)
	}
	var sum int32
	for ; count > 0; count-- {
		sum += <-squares
	}
	return sum
}

func main() {
	fmt.Println(SumOfSquares(4))
}
