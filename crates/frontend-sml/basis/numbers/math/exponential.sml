(* internal: structure Exponential
   int: int32 *)

(* exp and the hyperbolic functions. Here and in the rest of Math, each polynomial interpolates
   the stated function at the Chebyshev nodes of the stated range. *)
structure Exponential =
struct
  (* ln 2, with a first part short enough to multiply exactly by any exponent. *)
  val ln2 = 0.6931471805601177
  val ln2Low = ~1.7239444525614835E~13

  (* The nearest whole number, as a real and as an integer: adding 1.5 * 2^52 leaves it in the
     low bits. *)
  fun nearest x =
    let val shifted = x + 6755399441055744.0
    in (shifted - 6755399441055744.0, Bits.signed32 (Bits.narrowWord (Real64Kernel.toBits shifted)))
    end

  local
    fun powerOfTwo k =
      Real64Kernel.fromBits
        (Word64Kernel.<< (Bits.widenWord (Bits.unsigned32 k + 0w1023), 0w52))

    fun scale (y, k) =
      if k > ~1000 andalso k < 1000 then y * powerOfTwo k
      else y * powerOfTwo (k div 2) * powerOfTwo (Raw32.-- (k, k div 2))

    (* e^x as a pair and a power of two. *)
    fun parts (x, xLow) =
      let
        val (multiple, k) = nearest (x * 1.4426950408889634)
        val (r, rLow) = Pair.orderedSum (x - multiple * ln2, xLow - multiple * ln2Low)
        val z = r * r
        val w = z * z
        (* (e^r - 1 - r - r^2/2) / r^3 for |r| <= ln 2 / 2 *)
        val p =
          ((0.16666666666666669 + r * 0.041666666666666664)
           + z * (0.008333333333330055 + r * 0.0013888888888886548))
          + w * (((0.00019841269863088255 + r * 2.4801587317169235E~5)
                  + z * (2.7557268406190795E~6 + r * 2.7557282931125736E~7))
                 + w * (2.51004110820149E~8 + r * 2.091125490208877E~9))
        val (high, low) = Pair.orderedSum (1.0, r)
      in
        ((high, 0.5 * z + (z * r * p + (low + rLow * high))), k)
      end

    (* e^x, for x below 50. *)
    fun expPair x =
      let
        val (y, k) = parts (x, 0.0)
        val (high, low) = Pair.orderedSum y
      in
        (high * powerOfTwo k, low * powerOfTwo k)
      end

    (* (e^x + sign * e^-x) / 2, for x that is not negative. *)
    fun mean (x, sign) =
      if x < 22.0 then
        let val y = expPair x
        in 0.5 * Pair.round (Pair.add (y, Pair.divide ((sign, 0.0), y)))
        end
      else if x < 711.0 then
        let val (y, k) = parts (x, 0.0) in scale (Pair.round y, Raw32.-- (k, 1)) end
      else x * 1E308
  in
    fun ofPair (x, xLow) =
      if abs x < 750.0 then let val (y, k) = parts (x, xLow) in scale (Pair.round y, k) end
      else if x < 0.0 then 0.0
      else x * 1E308

    fun exp x = ofPair (x, 0.0)

    fun cosh x = mean (abs x, 1.0)

    fun sinh x =
      if abs x < 0.5 then
        let
          val z = x * x
          (* (sinh x - x) / x^3 for |x| <= 0.5 *)
          val p =
            0.16666666666666666 + z * (0.00833333333333336 + z * (0.00019841269841146993
            + z * (2.755731943362024E~6 + z * (2.505194670972162E~8 + z * 1.6116496514371548E~10))))
        in
          x + x * z * p
        end
      else Real64Kernel.copySign (mean (abs x, ~1.0), x)

    fun tanh x =
      Real64Kernel.copySign
        (if abs x < 0.3 then
           let
             val z = x * x
             (* (tanh x - x) / x^3 for |x| <= 0.3 *)
             val p =
               ~0.3333333333333333 + z * (0.13333333333329464 + z * (~0.053968253959211114
               + z * (0.021869487730074903 + z * (~0.008863200177142575 + z * (0.0035912834611108225
               + z * (~0.0014445898532447449 + z * 0.0005109249704674158))))))
           in
             x + x * z * p
           end
         else if abs x > 20.0 then 1.0
         else
           let val y = expPair (2.0 * abs x)
           in Pair.round (Pair.divide (Pair.add (y, (~1.0, 0.0)), Pair.add (y, (1.0, 0.0))))
           end,
         x)
  end
end
