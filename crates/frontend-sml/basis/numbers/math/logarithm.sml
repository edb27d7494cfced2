(* internal: structure Logarithm
   int: int32 *)

(* Logarithms and powers, from ln (m / c) = 2 atanh ((m - c) / (m + c)). *)
structure Logarithm =
struct
  local
    structure K = Real64Kernel
    val op == = K.==
    infix 4 ==
    val infinity = K.fromBits 0wx7FF0000000000000
    val nan = K.fromBits 0wx7FF8000000000000
    val select = _prim "select" : bool * real * real -> real

    fun isOrdinary x = x > 0.0 andalso x < infinity
    fun ofExtreme x = if x == 0.0 then ~ infinity else if x > 0.0 then x else nan

    (* An ordinary x as m * 2^k, with m between the square roots of 1/2 and 2. *)
    fun reduce x =
      let
        val (x, lift) = if x < 1E~300 then (x * 18446744073709551616.0, 64.0) else (x, 0.0)
        val k = Word64Kernel.~>> (K.toBits x - 0wx3FE6A09E667F3BCD, 0w52)
      in
        (K.fromBits (K.toBits x - Word64Kernel.<< (k, 0w52)), K.fromInt64 (Bits.signed64 k) - lift)
      end

    (* ln x to about 68 bits, since pow magnifies its error up to 745 times. *)
    fun lnPair x =
      let
        val (m, k) = reduce x
        fun byRange (below, above, middle) =
          select (m < 0.89, below, select (m > 1.12, above, middle))
        val c = byRange (0.796875, 1.25, 1.0)
        val lnC = byRange (~0.22705745063558425, 0.22314355131402408, 0.0)
        val lnCLow = byRange (2.3816104294194896E~13, 1.856757095979601E~13, 0.0)
        val quotient as (s, sLow) = Pair.divide ((m - c, 0.0), Pair.orderedSum (2.0 * c, m - c))
        val (third, thirdLow) = Pair.cubeThird quotient
        val z = s * s
        (* 2 (atanh s - s - s^3/3) / s^5 for |s| <= 0.062 *)
        val p =
          0.40000000000000024 + z * (0.2857142857114187 + z * (0.22222222818683518
          + z * (0.18181384056753053 + z * 0.15513458223504475)))
        val (partial, low1) = Pair.orderedSum (k * Exponential.ln2 + lnC, 2.0 * s)
        val (high, low2) = Pair.orderedSum (partial, 2.0 * third)
        val low = (k * Exponential.ln2Low + lnCLow) + (2.0 * (sLow + thirdLow) + z * z * s * p)
      in
        Pair.orderedSum (high, (low1 + low2) + low)
      end

    fun isWhole y = K.realTrunc y == y

    (* x^y, for x that is not negative and y that is not zero. *)
    fun powOfMagnitude (x, y) =
      if isOrdinary x andalso abs y < 1E20 then
        Exponential.ofPair (Pair.multiply (lnPair x, (y, 0.0)))
      else if not (x == x andalso y == y) then nan
      else if x == 1.0 then (if abs y < infinity then 1.0 else nan)
      else if (x > 1.0) = (y > 0.0) then infinity
      else 0.0
  in
    fun ln x =
      if isOrdinary x then
        let
          val (m, k) = reduce x
          val f = m - 1.0
          val s = f / (2.0 + f)
          val z = s * s
          val w = z * z
          (* 2 (atanh s - s) / s^3 for |s| <= 0.1716 *)
          val p =
            ((0.666666666666667 + z * 0.3999999999989945)
             + w * (0.28571428626001427 + z * 0.22222211130560726))
            + w * w * ((0.18182889433757515 + z * 0.15331711346672997) + w * 0.14616576421644387)
          (* 2s = f - f^2/2 + s f^2/2, which keeps the rounding of s out of the large terms. *)
          val halfSquare = 0.5 * f * f
          val (high, low) = Pair.orderedSum (k * Exponential.ln2, f)
        in
          high + ((s * (halfSquare + z * p) + (low + k * Exponential.ln2Low)) - halfSquare)
        end
      else ofExtreme x

    fun log10 x =
      if isOrdinary x
      then Pair.round (Pair.multiply (lnPair x, (0.4342944819032518, 1.098319650216765E~17)))
      else ofExtreme x

    fun pow (x, y) =
      if y == 2.0 then x * x
      else if y == 0.0 then 1.0
      else if x > 0.0 then powOfMagnitude (x, y)
      else if isWhole y andalso not (isWhole (0.5 * y)) then
        K.copySign (powOfMagnitude (abs x, y), x)
      else if isWhole y orelse not (isOrdinary (abs x)) then powOfMagnitude (abs x, y)
      else nan
  end
end
