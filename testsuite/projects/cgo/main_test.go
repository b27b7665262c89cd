package main

import "testing"

func TestSumOfSquares(t *testing.T) {
	if sum := SumOfSquares(100); sum != 338350 {
		t.Fatal(sum)
	}
}
