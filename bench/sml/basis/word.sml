fun run n =
  let
    fun loop (i, wide, narrow, sum) =
      if i = n then [Word64.toInt (Word64.>> (wide, 0w40)), Word32.toInt (narrow mod 0w1009), sum]
      else
        let
          val wide = Word64.xorb (wide * 0w6364136223846793005, Word64.>> (wide, 0w29))
          val narrow = Word32.orb (Word32.<< (narrow, 0w5), Word32.>> (narrow, 0w27)) + Word32.fromInt i
          val text = if i mod 16 = 0 then size (Word32.toString narrow) else 0
        in
          loop (i + 1, wide, narrow, add (Word8.toIntX (Word8.fromInt i) + text, sum))
        end
  in
    loop (0, 0w1, 0w1, 0)
  end

structure Main = Repeat (val work = 20000000 val run = run)
