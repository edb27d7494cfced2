(* internal: structure IntInfReal
   int: int32 *)

(* Conversions between reals and integers of any size. *)
structure IntInfReal =
struct
  local
    structure K = IntInfKernel

    fun toReal (fromInt64, encode, negate) n =
      if K.isSmall n then fromInt64 (K.clamped n)
      else
        let
          val a = K.magnitude n
          val dropped = Natural.bitLength a - 63
          (* Anything this long is infinite. *)
          val shift = if dropped > 2048 then 0w2048 else Bits.unsigned32 (Bits.narrowInt dropped)
          val top =
            if dropped > 2048 then 0w1 else Natural.wordAt (Natural.shiftRight (a, shift), 0)
          val r = encode (top, Bits.signed32 shift, Natural.hasBitsBelow (a, shift))
        in
          if K.isNegative n then negate r else r
        end
  in
    fun toReal32 n = toReal (Real32Kernel.fromInt64, Binary32.encode, Real32Kernel.~) n
    fun toReal64 n = toReal (Real64Kernel.fromInt64, Binary64.encode, Real64Kernel.~) n

    fun fromWhole (r : real64) =
      if abs r < 9E18 then K.fromInt64 ((_prim "i64.trunc_sat_f64_s" : real64 -> int64) r)
      else if Binary64.magnitudeBits r < Binary64.infinityBits then
        let val (m, e) = Binary64.decode r
        in K.fromMagnitude (r < 0.0, Natural.shiftLeft (Natural.fromWord64 m, Bits.unsigned32 e))
        end
      else raise (if Real64Kernel.== (r, r) then Overflow else Domain)
  end
end
