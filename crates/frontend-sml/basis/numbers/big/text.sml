(* internal: structure NaturalText
   int: int32 *)

(* Natural numbers to and from digits. A long number is split at a power of the base, so the
   cost follows that of multiplication. *)
structure NaturalText =
struct
  local
    open Raw32
    infix 6 ++ --
    structure N = Natural
    val splitChunks = 32

    (* A chunk is as many digits as always fit in a limb: their count, and the base to that
       power. *)
    fun chunk base =
      let
        fun loop (digits, weight) =
          if Limbs.high (weight * base) = 0w0 then loop (digits ++ 1, weight * base)
          else (digits, weight)
      in
        loop (1, base)
      end

    (* Pairs (n, base^n), longest first, for splitting a number of `count` digits. *)
    fun powers (base, count) =
      let
        val (digits, _) = chunk base
        fun build count =
          if count <= splitChunks * digits then []
          else
            let
              val n = (count ++ 1) div 2
              val shorter = build n
              val power =
                case shorter of
                  [] => N.power (N.fromWord64 base, n)
                | (m, root) :: _ =>
                    let
                      val square = N.multiply (root, root)
                    in
                      if m ++ m = n then square
                      else #1 (NaturalDivision.divRem (square, N.fromWord64 base))
                    end
            in
              (n, power) :: shorter
            end
      in
        build count
      end

    (* These write a's digits so that they end before `stop`, over a background of zeros. *)
    fun writeDecimal (text, stop, a, []) =
          let
            val rest = new (length a)
            fun loop (source, n, stop) =
              if n = 0 then ()
              else
                (Numeral.write (text, stop, Limbs.divide (rest, source, n, 0w1000000000), 0w10);
                 loop (rest, if get (rest, n -- 1) = 0w0 then n -- 1 else n, stop -- 9))
          in
            loop (a, length a, stop)
          end
      | writeDecimal (text, stop, a, (n, power) :: shorter) =
          let
            val (q, r) = NaturalDivision.divRem (a, power)
          in
            writeDecimal (text, stop, r, shorter);
            writeDecimal (text, stop -- n, q, shorter)
          end

    fun writeBinary (text, stop, a, base, bitsPerDigit) =
      let
        fun loop (i, limbs, bits) =
          if limbs >= length a then ()
          else
            let
              val digit =
                Word64Kernel.andb (Word64Kernel.>> (N.wordAt (a, limbs), bits), base - 0w1)
              val next = bits + bitsPerDigit
            in
              if digit = 0w0 then () else set (text, i, Numeral.digit digit);
              loop (i -- 1, limbs ++ Bits.signed32 (next div 0w32), next mod 0w32)
            end
      in
        loop (stop -- 1, 0, 0w0)
      end
  in
    (* For a number that is not zero, in base 2, 8, 10 or 16. *)
    fun format (negative, a, base) : string =
      let
        val bitsPerDigit = Bits.length base -- 1
        val most =
          if base = 0w10 then N.bitLength a * 30103 div 100000
          else N.bitLength a div Bits.widenInt bitsPerDigit
        val stop = if Bits.fitsInt32 (most + 2) then Bits.narrowInt most ++ 2 else raise Size
        val text = new stop
        val () = fill (text, 0, stop, #"0")
        val () =
          if base = 0w10 then writeDecimal (text, stop, a, powers (base, stop))
          else writeBinary (text, stop, a, base, Bits.unsigned32 bitsPerDigit)
        fun firstDigit i = if get (text, i) = #"0" then firstDigit (i ++ 1) else i
        val first = firstDigit 0
        val start = if negative then (set (text, first -- 1, #"~"); first -- 1) else first
        val result = new (stop -- start)
      in
        copy (result, 0, text, start, stop -- start);
        freeze result
      end

    (* The number with these digit values, highest first. *)
    fun fromDigits (digits : word8 array, count, base) =
      let
        val (chunkDigits, _) = chunk base

        fun byChunks (start, stop) =
          let
            val r = new ((stop -- start) div chunkDigits ++ 1)
            fun loop (i, used, value, weight) =
              if i < stop andalso Limbs.high (weight * base) = 0w0 then
                loop (i ++ 1, used,
                      value * base + Bits.widenWord (Bits.byteToWord (get (digits, i))),
                      weight * base)
              else
                (Limbs.setLimb (r, used, Limbs.multiply (r, r, used, weight, value));
                 if i = stop then N.trim r else loop (i, used ++ 1, 0w0, 0w1))
          in
            loop (start, 0, 0w0, 0w1)
          end

        fun read (start, stop, []) = byChunks (start, stop)
          | read (start, stop, (n, power) :: shorter) =
              N.add (N.multiply (read (start, stop -- n, shorter), power),
                     read (stop -- n, stop, shorter))
      in
        read (0, count, powers (base, count))
      end
  end
end
