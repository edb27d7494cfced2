(* internal: structure IntInfBits
   int: int32 *)

(* Bit operations on integers of any size, as if in two's complement. *)
structure IntInfBits =
struct
  local
    open Raw32
    infix 6 ++ --
    structure K = IntInfKernel
    structure N = Natural

    (* One limb of a number, negated if `mask` is all ones, and the carry to the next. *)
    fun negatedLimb (limb, mask, carry) =
      let val sum = Word64Kernel.xorb (limb, mask) + carry
      in (Limbs.low sum, Limbs.high sum)
      end

    fun bitwiseLong (combine, a, b) =
      let
        fun signMask n : word64 = if K.isNegative n then 0wxFFFFFFFF else 0w0
        val (x, y) = (K.magnitude a, K.magnitude b)
        val (maskX, maskY) = (signMask a, signMask b)
        val mask = combine (maskX, maskY)
        val r = new ((if length x < length y then length y else length x) ++ 1)
        fun loop (i, carryX, carryY, carry) =
          if i = length r then K.fromMagnitude (mask <> 0w0, N.trim r)
          else
            let
              val (p, carryX) = negatedLimb (N.limbOrZero (x, i), maskX, carryX)
              val (q, carryY) = negatedLimb (N.limbOrZero (y, i), maskY, carryY)
              val (limb, carry) = negatedLimb (combine (p, q), mask, carry)
            in
              Limbs.setLimb (r, i, limb);
              loop (i ++ 1, carryX, carryY, carry)
            end
      in
        loop (0, maskX mod 0w2, maskY mod 0w2, mask mod 0w2)
      end

    fun bitwiseLow (combine, a, b) =
      K.fromInt64 (Bits.signed64 (combine (K.lowBits a, K.lowBits b)))

    fun bitwise (combine, a, b) =
      if K.isSmall a andalso K.isSmall b then bitwiseLow (combine, a, b)
      else bitwiseLong (combine, a, b)

    fun isSmallMask a = K.isSmall a andalso not (K.isNegative a)
  in
    fun orb (a, b) = bitwise (Word64Kernel.orb, a, b)
    fun xorb (a, b) = bitwise (Word64Kernel.xorb, a, b)

    fun andb (a, b) =
      if isSmallMask a orelse isSmallMask b then bitwiseLow (Word64Kernel.andb, a, b)
      else bitwise (Word64Kernel.andb, a, b)

    fun notb a = K.- (K.fromInt32 ~1, a)

    fun << (a, n) =
      if n < 0w62 andalso Bits.length (Bits.magnitude (K.clamped a)) ++ Bits.signed32 n < 63
      then K.fromInt64 (Int64Kernel.Machine.shl (K.clamped a, n))
      else K.fromMagnitude (K.isNegative a, N.shiftLeft (K.magnitude a, n))

    fun ~>> (a, n) =
      if K.isSmall a then K.fromInt64 (Bits.signed64 (Word64Kernel.~>> (K.lowBits a, n)))
      else
        let
          val shifted = N.shiftRight (K.magnitude a, n)
          val roundsAway = K.isNegative a andalso N.hasBitsBelow (K.magnitude a, n)
        in
          K.fromMagnitude (K.isNegative a, if roundsAway then N.increment shifted else shifted)
        end
  end
end
