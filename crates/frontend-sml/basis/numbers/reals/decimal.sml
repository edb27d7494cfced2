(* internal: structure Decimal
   int: int32 *)

(* The decimal digits of a binary number m * 2^e, correctly rounded with ties to even. *)
structure Decimal =
struct
  (* 0.digits * 10^point. The first digit is not zero; zero has no digits. *)
  type t = {digits : string, point : int32}

  val zero : t = {digits = "", point = 0}

  local
    structure N = Natural
    open Raw32
    infix 6 ++ --

    (* The number is at least 10 to this power, and less than 20 times that. *)
    fun order (m, e) = Int32Kernel.Machine.mul (Bits.length m ++ e -- 1, 78913) div 262144

    fun make (digits, places) : t = {digits = digits, point = size digits -- places}
    fun fromWord (w, places) =
      if w = 0w0 then zero else make (Numeral.format (false, w, 0w10), places)

    (* From the low bits of twice the number. *)
    fun roundsUp (twice : word64, inexact) =
      twice mod 0w2 = 0w1 andalso (inexact orelse twice mod 0w4 = 0w3)

    fun halve (twice, inexact) = twice div 0w2 + (if roundsUp (twice, inexact) then 0w1 else 0w0)
  in
    (* Rounded to `places` digits after the point. Trailing zeros may be left out. *)
    fun toPlaces ((m, e), places) =
      let
        val exact = if e < 0 then 0 -- e else 0
        val places = if places > exact then exact else places
      in
        if m = 0w0 then zero
        else if order (m, e) ++ places <= 17 then
          fromWord (halve (Scale.word (m, e ++ 1, places)), places)
        else
          let
            val (twice, inexact) = Scale.natural (N.fromWord64 m, e ++ 1, places)
            val down = N.shiftRight (twice, 0w1)
            val rounded = if roundsUp (N.wordAt (twice, 0), inexact) then N.increment down else down
          in
            make (NaturalText.format (false, rounded, 0w10), places)
          end
      end

    (* Rounded to `count` significant digits. *)
    fun toSignificant (number, count) =
      let
        val places = count -- 1 -- order number
        val first = toPlaces (number, places)
      in
        if size (#digits first) > count then toPlaces (number, places -- 1) else first
      end

    (* The nearest of the shortest decimals that read back as the number. Those lie between the
       midpoints to its neighbours; the lower neighbour is `closer` at a power of two. *)
    fun shortest ((m, e), {closer}) =
      if m = 0w0 then zero
      else
        let
          val places = 17 -- order (m, e)
          fun quarters n = Scale.word (n, e -- 2, places)
          val tiesReadBack = m mod 0w2 = 0w0
          val (low, lowInexact) = quarters (m * 0w4 - (if closer then 0w1 else 0w2))
          val (high, highInexact) = quarters (m * 0w4 + 0w2)
          val (twice, inexact) = quarters (m * 0w8)

          fun shorten (low, high, twice, inexact, places) =
            if (low + 0w9) div 0w10 <= high div 0w10 then
              shorten ((low + 0w9) div 0w10, high div 0w10, twice div 0w10,
                       inexact orelse twice mod 0w10 <> 0w0, places -- 1)
            else
              let val w = halve (twice, inexact)
              in fromWord (if w < low then low else if w > high then high else w, places)
              end
        in
          shorten (if lowInexact orelse not tiesReadBack then low + 0w1 else low,
                   if highInexact orelse tiesReadBack then high else high - 0w1,
                   twice, inexact, places)
        end
  end
end
