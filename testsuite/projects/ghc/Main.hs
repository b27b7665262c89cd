import Control.Concurrent
import Foreign.C.Types
import Squares
import System.Mem

foreign import ccall "square" squareThroughC :: CInt -> IO CInt

main :: IO ()
main = do
  result <- newEmptyMVar
  _ <- forkIO (putMVar result $! sum (squares 100))
  -- The collector reads the tables that lie just before each function's code.
  performMajorGC
  total <- takeMVar result
  single <- squareThroughC 7
  print (total, single)
