(* internal: structure Binary32, structure Binary64, signature BINARY
   int: int32 *)

(* An IEEE 754 format, and its magnitudes as m * 2^e. *)
signature BINARY =
sig
  type real
  val precision : int32
  (* The exponent of the smallest subnormal number. *)
  val leastExponent : int32
  val toBits : real -> word64
  val fromBits : word64 -> real
  val signBit : word64
  val infinityBits : word64
  val leastNormalBits : word64
  val magnitudeBits : real -> word64
  (* For a finite number. m has `precision` bits unless the number is subnormal or zero. *)
  val decode : real -> word64 * int32
  (* The nearest number, ties to even. The flag says that the value is a little more than
     m * 2^e; then m must have more bits than `precision`. *)
  val encode : word64 * int32 * bool -> real
end

functor Binary (type real
                val width : int32
                val precision : int32
                val leastExponent : int32
                val toBits : real -> word64
                val fromBits : word64 -> real) : BINARY =
struct
  infix 6 ++ --
  open Raw32
  fun shiftLeft (w, n) = Word64Kernel.<< (w, Bits.unsigned32 n)
  fun shiftRight (w, n) = Word64Kernel.>> (w, Bits.unsigned32 n)
  fun lowBits (w, n) = Word64Kernel.andb (w, shiftLeft (0w1, n) - 0w1)

  type real = real
  val precision = precision
  val leastExponent = leastExponent
  val toBits = toBits
  val fromBits = fromBits

  val fractionBits = precision -- 1
  val signBit = shiftLeft (0w1, width -- 1)
  val leastNormalBits = shiftLeft (0w1, fractionBits)
  val infinityBits = signBit - leastNormalBits

  fun magnitudeBits r = Word64Kernel.andb (toBits r, signBit - 0w1)

  fun decode r =
    let
      val bits = magnitudeBits r
      val field = Bits.signed32 (Bits.narrowWord (shiftRight (bits, fractionBits)))
    in
      if field = 0 then (bits, leastExponent)
      else (lowBits (bits, fractionBits) + leastNormalBits, leastExponent ++ field -- 1)
    end

  fun encode (m, e, inexact) =
    let
      val normal = e ++ Bits.length m -- precision
      val exponent = if normal < leastExponent then leastExponent else normal
      val dropped = exponent -- e
      val significand =
        if dropped <= 0 then shiftLeft (m, 0 -- dropped)
        else
          let
            val kept = shiftRight (m, dropped)
            val half = shiftRight (m, dropped -- 1) mod 0w2
            val beyondHalf = inexact orelse lowBits (m, dropped -- 1) <> 0w0
          in
            if beyondHalf orelse kept mod 0w2 = 0w1 then kept + half else kept
          end
      (* The significand's top bit, and any carry out of it, add themselves to this field. *)
      val field = Bits.widenWord (Bits.unsigned32 (exponent -- leastExponent))
    in
      fromBits
        (if m = 0w0 then 0w0
         else if field + 0w1 >= shiftRight (infinityBits, fractionBits) then infinityBits
         else shiftLeft (field, fractionBits) + significand)
    end
end

structure Binary32 =
  Binary (type real = real32
          val width = 32
          val precision = 24
          val leastExponent = ~149
          fun toBits r = Bits.widenWord (Real32Kernel.toBits r)
          fun fromBits w = Real32Kernel.fromBits (Bits.narrowWord w))

structure Binary64 =
  Binary (type real = real64
          val width = 64
          val precision = 53
          val leastExponent = ~1074
          val toBits = Real64Kernel.toBits
          val fromBits = Real64Kernel.fromBits)
