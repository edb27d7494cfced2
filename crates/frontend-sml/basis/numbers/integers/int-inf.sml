(* public: structure IntInf, structure LargeInt, signature INT_INF *)

signature INT_INF =
sig
  include INTEGER
  val divMod : int * int -> int * int
  val quotRem : int * int -> int * int
  val pow : int * DefaultInt.t -> int
  val log2 : int -> DefaultInt.t
  val orb : int * int -> int
  val xorb : int * int -> int
  val andb : int * int -> int
  val notb : int -> int
  val << : int * word -> int
  val ~>> : int * word -> int
end

structure IntInf : INT_INF =
struct
  structure K = IntInfKernel

  fun toLarge (n : K.int) = n
  val fromLarge = toLarge
  val toInt = DefaultIntLarge.fromLarge
  val fromInt = DefaultIntLarge.toLarge

  val precision = NONE
  val minInt = NONE
  val maxInt = NONE

  fun sign n = if K.clamped n < 0 then ~1 else if K.clamped n > 0 then 1 else 0
  fun sameSign (a, b) = sign a = sign b

  fun log2 n =
    if K.clamped n <= 0 then raise Domain
    else DefaultInt.fromInt64 (Natural.bitLength (K.magnitude n) - 1)

  fun pow (base, exponent) =
    let
      fun power (1 : int32) = base
        | power n =
            let val root = power (n div 2)
            in if n mod 2 = 0 then root * root else root * root * base
            end
    in
      if exponent = 0 then 1
      else
        case K.clamped base of
          0 => if exponent < 0 then raise Div else 0
        | 1 => 1
        | ~1 => if exponent mod 2 = 0 then 1 else ~1
        | small =>
            if exponent < 0 then 0
            else if small = 2 then
              IntInfBits.<< (1, Bits.unsigned32 (DefaultInt.toInt32Checked exponent))
            else power (DefaultInt.toInt32Checked exponent)
    end

  fun fmt radix n =
    if K.isSmall n then Numeral.formatInt (K.clamped n, Numeral.base radix)
    else NaturalText.format (K.isNegative n, K.magnitude n, Numeral.base radix)

  fun toString n = fmt StringCvt.DEC n

  fun scan radix getc stream =
    let
      val base = Numeral.base radix
      val (negative, stream) = Numeral.scanIntPrefix base getc stream
    in
      case Numeral.scanDigits (base, Digits.push base, Digits.empty) getc stream of
        NONE => NONE
      | SOME (digits, rest) =>
          let val n = Digits.toInt base digits
          in SOME (if negative then ~ n else n, rest)
          end
    end

  fun fromString text = StringCvt.scanString (scan StringCvt.DEC) text

  structure Order = Ordered (type t = K.int val op < = K.<)
  open K Order IntInfBits
end

structure LargeInt : INTEGER = IntInf
