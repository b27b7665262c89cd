module Squares (squares) where

import qualified Data.Map as Map
import Foreign.C.Types

-- An export makes GHC write a C stub, and merge the two objects with ld -r.
foreign export ccall square :: CInt -> CInt

square :: CInt -> CInt
square value = value * value

squares :: CInt -> Map.Map CInt CInt
squares count = Map.fromList [(value, square value) | value <- [1 .. count]]
