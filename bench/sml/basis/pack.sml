fun run n =
  let
    val bytes = Word8Array.array (8 * n, 0w0)
    fun write i = if i < n then (PackRealLittle.update (bytes, i, real i); write (i + 1)) else ()
    fun read (i, sum) =
      if i = n then sum
      else read (i + 1, add (LargeWord.toInt (PackWord16Big.subArr (bytes, 4 * i + 3)), sum))
    val () = write 0
    val text = Byte.bytesToString (Word8Array.vector bytes)
  in
    [read (0, 0), floor (PackRealLittle.subVec (Byte.stringToBytes text, n - 1))]
  end

structure Main = Repeat (val work = 10000000 val run = run)
