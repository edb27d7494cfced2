fun run n =
  let
    val (bytes, reals) = (Word8Array.tabulate (n, Word8.fromInt), RealVector.tabulate (n, real))
    val tail = Word8ArraySlice.slice (bytes, 1, NONE)
    val half = RealVectorSlice.slice (reals, n div 2, NONE)
    fun walk (slice, sum) =
      case VectorSlice.getItem slice of
        SOME (x, rest) => walk (rest, add (x, sum))
      | NONE => sum
  in
    Word8ArraySlice.modify (fn byte => byte + 0w1) tail;
    [ Word8Vector.length (Word8ArraySlice.vector tail)
    , floor (RealVector.foldl Real.max 0.0 (RealVectorSlice.map Math.sqrt half))
    , walk (VectorSlice.full (Vector.tabulate (n, fn i => i)), 0) ]
  end

structure Main = Repeat (val work = 20000000 val run = run)
