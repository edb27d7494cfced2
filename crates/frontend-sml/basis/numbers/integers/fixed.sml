(* internal: functor FixedInteger *)

(* An integer type of `bits` bits. Every conversion goes through `int64`: `narrow` keeps the low
   bits, sign-extended. *)
functor FixedInteger
  (structure Kernel :
     sig
       eqtype int
       val + : int * int -> int
       val - : int * int -> int
       val * : int * int -> int
       val div : int * int -> int
       val mod : int * int -> int
       val quot : int * int -> int
       val rem : int * int -> int
       val < : int * int -> bool
       val <= : int * int -> bool
       val > : int * int -> bool
       val >= : int * int -> bool
       val ~ : int -> int
       val abs : int -> int
     end
   val bits : int32
   val widen : Kernel.int -> int64
   val narrow : int64 -> Kernel.int) : INTEGER =
struct
  fun fromInt64 n = if widen (narrow n) = n then narrow n else raise Overflow

  fun toLarge n =
    if bits <= 32 then IntInfKernel.fromInt32 (Bits.narrowInt (widen n))
    else IntInfKernel.fromInt64 (widen n)

  fun fromLarge n =
    fromInt64 (if bits <= 32 then IntInfKernel.clamped n else IntInfKernel.toInt64 n)

  fun toInt n =
    if bits <= 32 then DefaultInt.fromInt32 (Bits.narrowInt (widen n))
    else DefaultInt.fromInt64 (widen n)

  fun fromInt n = fromInt64 (DefaultInt.toInt64Checked n)

  val precision = SOME (DefaultInt.fromInt32 bits)

  local
    val least = Int64Kernel.Machine.shl (~1, Bits.unsigned32 (Raw32.-- (bits, 1)))
  in
    val minInt = SOME (narrow least)
    val maxInt = SOME (narrow (Int64Kernel.Machine.xorb (least, ~1)))
  end

  fun sign n = if widen n < 0 then ~1 else if widen n > 0 then 1 else 0
  fun sameSign (a, b) = sign a = sign b

  fun fmt radix n = Numeral.formatInt (widen n, Numeral.base radix)
  fun toString n = Numeral.formatInt (widen n, 0w10)

  fun scan radix getc stream =
    let
      val base = Numeral.base radix
      val (negative, stream) = Numeral.scanIntPrefix base getc stream
    in
      case Numeral.scanWord64 base getc stream of
        NONE => NONE
      | SOME (w, rest) =>
          let val n = Bits.signed64 (if negative then 0w0 - w else w)
          in if n = 0 orelse (n < 0) = negative then SOME (fromInt64 n, rest) else raise Overflow
          end
    end

  fun fromString text = StringCvt.scanString (scan StringCvt.DEC) text

  structure Order = Ordered (type t = Kernel.int val op < = Kernel.<)
  open Kernel Order
end
