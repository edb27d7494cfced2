(* internal: structure Scale
   int: int32 *)

(* The exact step behind every conversion between binary and decimal: m * 2^e * 10^p rounded
   down, with whether anything was lost. *)
structure Scale =
struct
  local
    structure N = Natural
    structure W = Word64Kernel
    open Raw32
    infix 6 ++ --

    (* The powers of five that fit in a word. *)
    val mostFives = 27
    val fives : word64 array =
      let
        val table = new (mostFives ++ 1)
        fun loop (i, power) =
          if i > mostFives then table else (set (table, i, power); loop (i ++ 1, power * 0w5))
      in
        loop (0, 0w1)
      end

    fun naturalFives n =
      if n <= mostFives then N.fromWord64 (get (fives, n))
      else N.multiply (N.power (naturalFives mostFives, n div mostFives),
                       naturalFives (n mod mostFives))

    fun shiftWide ((high, low), twos) =
      if twos >= 0 then (W.<< (low, Bits.unsigned32 twos), false)
      else
        let
          val n = Bits.unsigned32 (0 -- twos)
        in
          if n < 0w64 then (W.<< (high, 0w64 - n) + W.>> (low, n), W.<< (low, 0w64 - n) <> 0w0)
          else
            let val kept = W.>> (high, n - 0w64)
            in (kept, low <> 0w0 orelse W.<< (kept, n - 0w64) <> high)
            end
        end
  in
    (* 10^n, which is exact up to 22. *)
    fun powerOfTen n =
      Real64Kernel.fromInt64 (Bits.signed64 (get (fives, n)))
      * Real64Kernel.fromInt32 (Int32Kernel.Machine.shl (1, Bits.unsigned32 n))

    fun natural (m, e, p) =
      let
        val twos = e ++ p
        val m = if p > 0 then N.multiply (m, naturalFives p) else m
        val (m, lostBits) =
          if twos >= 0 then (N.shiftLeft (m, Bits.unsigned32 twos), false)
          else
            let val n = Bits.unsigned32 (0 -- twos)
            in (N.shiftRight (m, n), N.hasBitsBelow (m, n))
            end
        val (m, remainder) =
          if p < 0 then NaturalDivision.quotient (m, naturalFives (0 -- p)) else (m, false)
      in
        (m, lostBits orelse remainder)
      end

    (* For a result that fits in a word. *)
    fun word (m, e, p) =
      if p >= 0 andalso p <= mostFives then shiftWide (Wide.multiply (m, get (fives, p)), e ++ p)
      else if p < 0 andalso 0 -- p <= mostFives andalso Bits.length m ++ e ++ p <= 64 then
        let
          val (m, lostBits) = shiftWide ((0w0, m), e ++ p)
          val divisor = get (fives, 0 -- p)
          val q = W.Machine.divU (m, divisor)
        in
          (q, lostBits orelse q * divisor <> m)
        end
      else
        let val (scaled, inexact) = natural (N.fromWord64 m, e, p)
        in (N.wordAt (scaled, 0), inexact)
        end
  end
end
