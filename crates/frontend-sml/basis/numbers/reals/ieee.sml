(* public: structure IEEEReal, signature IEEE_REAL
   internal: structure DecimalApprox *)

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

(* Between the digit lists of `decimal_approx` and the library's own forms. *)
structure DecimalApprox =
struct
  (* The values of the first `count` elements. *)
  fun toList value (digits, count) =
    let
      fun loop (i, list) = if i < 0 then list else loop (i - 1, value (Raw.get (digits, i)) :: list)
    in
      loop (count - 1, [])
    end

  fun count digits =
    let fun loop ([], n) = n | loop (_ :: rest, n) = loop (rest, n + 1)
    in loop (digits, 0)
    end

  fun fromString digits = toList (fn c => Raw.ord c - 48) (Raw.thaw digits, Raw.size digits)

  fun toString digits : string =
    let
      val text = Raw.new (count digits)
      fun loop (_, []) = Raw.freeze text
        | loop (i, d :: rest) = (Raw.set (text, i, Raw.chr (d mod 10 + 48)); loop (i + 1, rest))
    in
      loop (0, digits)
    end

  (* 0.digits * 10^exp as DecimalScan holds it, or NONE if a digit is out of range. *)
  fun toScanned (digits, exp) =
    let
      val limit = 2000000000
      val exp = if exp > limit then limit else if exp < ~ limit then ~ limit else exp
      fun loop ([], scanned, exponent) = SOME (scanned, exponent)
        | loop (d :: rest, scanned, exponent) =
            if Raw.below (d, 10)
            then loop (rest, Digits.push 0w10 (scanned, Bits.unsigned64 (Raw.toInt64 d)), exponent - 1)
            else NONE
    in
      loop (digits, Digits.empty, Raw.toInt64 exp)
    end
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
      fun significant n = if n > 0 andalso Raw.get (digits, n - 1) = 0w0 then significant (n - 1) else n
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
