(* internal: structure DecimalApprox *)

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

  fun fromString digits = toList (fn c => Raw.ord c - 48) (Raw.thaw digits, Raw.size digits)

  fun toString digits : string =
    let
      val text = Raw.new (length digits)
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
            then loop (rest, Digits.push 0w10 (scanned, Bits.unsigned64 (Raw.toInt64 d)),
                       exponent - 1)
            else NONE
    in
      loop (digits, Digits.empty, Raw.toInt64 exp)
    end
end
