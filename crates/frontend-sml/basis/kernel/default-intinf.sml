(* internal: structure DefaultInt
   when: default-int intinf *)

(* What the Basis needs to know about `int`; raw.sml says what each value does. *)
structure DefaultInt =
struct
  type t = int
  val fromInt32 = IntInfKernel.fromInt32
  val fromInt64 = IntInfKernel.fromInt64
  val fromWord64 = IntInfKernel.fromWord64
  fun fromWord32 w = fromWord64 (Bits.widenWord w)
  fun toInt64 n = Bits.signed64 (IntInfKernel.lowBits n)
  fun toInt32 n = Bits.narrowInt (toInt64 n)
  val toInt64Checked = IntInfKernel.toInt64
  fun toInt32Checked n =
    if Bits.fitsInt32 (IntInfKernel.clamped n) then toInt32 n else raise Overflow

  local
    fun unsigned n = Bits.unsigned64 (IntInfKernel.clamped n)
  in
    fun below (i, n) = unsigned i < unsigned n
    fun atMost (i, n) = unsigned i <= unsigned n
  end
  val plus = IntInfKernel.+
  val minus = IntInfKernel.-
  val times = IntInfKernel.*
end
