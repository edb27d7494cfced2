(* public: structure IEEEReal, signature IEEE_REAL *)

signature IEEE_REAL =
sig
  exception Unordered
  datatype real_order = LESS | EQUAL | GREATER | UNORDERED
  datatype float_class = NAN | INF | ZERO | NORMAL | SUBNORMAL
  datatype rounding_mode = TO_NEAREST | TO_NEGINF | TO_POSINF | TO_ZERO
  val setRoundingMode : rounding_mode -> unit
  val getRoundingMode : unit -> rounding_mode
  type decimal_approx = {class : float_class, sign : bool, digits : int list, exp : int}
  val toString : decimal_approx -> string
  val scan : (char, 'a) StringCvt.reader -> (decimal_approx, 'a) StringCvt.reader
  val fromString : string -> decimal_approx option
end

structure IEEEReal : IEEE_REAL =
struct
  exception Unordered
  datatype real_order = LESS | EQUAL | GREATER | UNORDERED
  datatype float_class = NAN | INF | ZERO | NORMAL | SUBNORMAL
  datatype rounding_mode = TO_NEAREST | TO_NEGINF | TO_POSINF | TO_ZERO
  type decimal_approx = {class : float_class, sign : bool, digits : int list, exp : int}

  (* Accepting another mode would give wrong results without a word. *)
  fun setRoundingMode TO_NEAREST = ()
    | setRoundingMode _ = raise Fail "IEEEReal.setRoundingMode: WebAssembly rounds only to nearest"

  fun getRoundingMode () = TO_NEAREST

  fun toString ({class, sign, digits, exp} : decimal_approx) =
    case class of
      NAN => if sign then "~nan" else "nan"
    | INF => Notation.infinity sign
    | ZERO => Notation.exact (sign, Decimal.zero)
    | _ =>
        Notation.exact
          (sign, {digits = DecimalApprox.toString digits, point = Raw.toInt32Checked exp})

  fun withoutDigits (class, sign) : decimal_approx =
    {class = class, sign = sign, digits = [], exp = 0}

  fun finite (sign, scanned, exponent) =
    let
      val digits = Digits.toArray 0w10 scanned
      fun significant n =
        if n > 0 andalso Raw.get (digits, n - 1) = 0w0 then significant (n - 1) else n
      val count = significant (Raw.length digits)
      val exp = exponent + Raw.toInt64 (Raw.length digits)
      fun value d = Raw.fromWord32 (Bits.byteToWord d)
    in
      if count = 0 then withoutDigits (ZERO, sign)
      else if not (Bits.fitsInt32 exp) then withoutDigits (if exp < 0 then ZERO else INF, sign)
      else
        {class = NORMAL, sign = sign, digits = DecimalApprox.toList value (digits, count),
         exp = Raw.fromInt64 exp}
    end

  fun scan getc stream =
    case DecimalScan.scan getc stream of
      NONE => NONE
    | SOME (sign, DecimalScan.NotANumber, rest) => SOME (withoutDigits (NAN, sign), rest)
    | SOME (sign, DecimalScan.Infinite, rest) => SOME (withoutDigits (INF, sign), rest)
    | SOME (sign, DecimalScan.Finite (digits, exponent), rest) =>
        SOME (finite (sign, digits, exponent), rest)

  fun fromString text = StringCvt.scanString scan text
end
