(* internal: structure Notation
   int: int32 *)

(* Lays decimal digits out as text. *)
structure Notation =
struct
  local
    open Raw32
    infix 6 ++ --

    (* The digits with `whole` of them before the point, which may be none or fewer, and
       `places` after it; then the exponent, if any. Missing digits are zeros. *)
    fun layout (negative, digits, whole, places, exponent) : string =
      let
        val start = if negative then 1 else 0
        val point = start ++ (if whole > 0 then whole else 1)
        val stop = if places > 0 then point ++ 1 ++ places else point
        val exponent =
          case exponent of SOME n => Numeral.formatInt (Bits.widenInt n, 0w10) | NONE => ""
        val text = new (if size exponent = 0 then stop else stop ++ 1 ++ size exponent)
        fun writeDigits (i, next) =
          if i = stop then ()
          else if i = point then (set (text, i, #"."); writeDigits (i ++ 1, next))
          else
            (set (text, i,
                  if next >= 0 andalso next < size digits then sub (digits, next) else #"0");
             writeDigits (i ++ 1, next ++ 1))
        fun writeExponent i =
          if i = size exponent then ()
          else (set (text, stop ++ 1 ++ i, sub (exponent, i)); writeExponent (i ++ 1))
      in
        set (text, 0, #"~");
        writeDigits (start, if whole > 0 then 0 else whole -- 1);
        if size exponent = 0 then () else (set (text, stop, #"E"); writeExponent 0);
        freeze text
      end
  in
    fun fixed (negative, {digits, point} : Decimal.t, places) =
      layout (negative, digits, point, places, NONE)

    fun scientific (negative, {digits, point} : Decimal.t, places) =
      layout (negative, digits, 1, places, SOME (if size digits = 0 then 0 else point -- 1))

    (* Fixed unless that needs more than `most` digits or many leading zeros. A whole number
       keeps ".0", so that the text is a real constant. *)
    fun general (negative, decimal as {digits, point} : Decimal.t, most) =
      let
        fun significant n =
          if n > 0 andalso sub (digits, n -- 1) = #"0" then significant (n -- 1) else n
        val count = significant (size digits)
      in
        if point > most orelse point < ~5 then scientific (negative, decimal, count -- 1)
        else fixed (negative, decimal, if count > point then count -- point else 1)
      end

    fun exact (negative, {digits, point} : Decimal.t) =
      if size digits = 0 then layout (negative, digits, 0, 1, NONE)
      else layout (negative, digits, 0, size digits, if point = 0 then NONE else SOME point)

    fun infinity negative = if negative then "~inf" else "inf"
  end
end
