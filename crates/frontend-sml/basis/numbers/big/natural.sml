(* internal: structure Natural
   int: int32 *)

(* Natural numbers of any size: limbs with no zero on top, never changed once returned.

   A result of the wrong length has to be copied, so each operation first predicts the length
   from its operands' top limbs. *)
structure Natural =
struct
  local
    open Raw32
    infix 6 ++ --
    val limb = Limbs.limb
    val limbMax : word64 = 0wxFFFFFFFF
    val karatsubaLimbs = 48
  in
    type t = Limbs.t

    val zero : t = new 0
    fun isZero (a : t) = length a = 0
    fun top a = limb (a, length a -- 1)
    fun limbOrZero (a, i) = if i < length a then limb (a, i) else 0w0

    (* The number in limbs start to stop - 1 of an array that need not be trimmed. *)
    fun slice (a : t, start, stop) : t =
      if stop <= start then zero
      else if get (a, stop -- 1) = 0w0 then slice (a, start, stop -- 1)
      else if stop -- start = length a then a
      else
        let val r = new (stop -- start)
        in copy (r, 0, a, start, stop -- start); r
        end

    fun trim a = slice (a, 0, length a)
    fun lowLimbs (a, n) = slice (a, 0, if n < length a then n else length a)
    fun highLimbs (a, n) = slice (a, n, length a)

    (* The limbs of w, above `at` limbs of zero. *)
    fun raised (w, at) : t =
      let
        val r = new (at ++ (if w > limbMax then 2 else 1))
      in
        Limbs.setLimb (r, at, w);
        if w > limbMax then Limbs.setLimb (r, at ++ 1, Limbs.high w) else ();
        r
      end

    fun fromWord64 w = if w = 0w0 then zero else raised (w, 0)

    fun fromWide (high, low) =
      if high = 0w0 then fromWord64 low
      else
        let val r = raised (high, 2)
        in Limbs.setLimb (r, 0, low); Limbs.setLimb (r, 1, Limbs.high low); r
        end

    (* Limbs i and i + 1. *)
    fun wordAt (a, i) = limbOrZero (a, i) + Word64Kernel.<< (limbOrZero (a, i ++ 1), 0w32)

    fun bitLength a : int64 =
      if isZero a then 0
      else Bits.widenInt (length a -- 1) * 32 + Bits.widenInt (Bits.length (top a))

    (* How many limbs are left of two equally long numbers without their common top. *)
    fun differingLimbs (a : t, b : t) =
      let fun loop n = if n > 0 andalso get (a, n -- 1) = get (b, n -- 1) then loop (n -- 1) else n
      in loop (length a)
      end

    fun less (a, b) =
      if length a <> length b then length a < length b
      else
        let val n = differingLimbs (a, b)
        in n > 0 andalso get (a, n -- 1) < get (b, n -- 1)
        end

    fun addInto (r, at, a) = Limbs.carryInto (r, at ++ length a, Limbs.add (r, r, at, a))

    fun add (a, b) =
      if length a < length b then add (b, a)
      else
        let
          val (m, n) = (length a, length b)
          val mayCarry = m > 0 andalso top a + limbOrZero (b, m -- 1) >= limbMax
          val r = new (if mayCarry then m ++ 1 else m)
        in
          if m > n then copy (r, n, a, n, m -- n) else ();
          Limbs.carryInto (r, n, Limbs.add (r, a, 0, b));
          trim r
        end

    (* a - b, for a >= b. *)
    fun subtract (a, b) =
      let
        val m = if length a = length b then differingLimbs (a, b) else length a
        val n = if length b < m then length b else m
        val r = new m
      in
        if m > n then copy (r, n, a, n, m -- n) else ();
        Limbs.borrowFrom (r, n, Limbs.subtract (r, a, b, n));
        trim r
      end

    fun increment a = add (a, fromWord64 0w1)

    (* a * m, for a single limb m. *)
    fun multiplyLimb (a, m) =
      let
        val n = length a
        val r = new (if Limbs.high (top a * m + m) = 0w0 then n else n ++ 1)
      in
        Limbs.carryInto (r, n, Limbs.multiply (r, a, n, m, 0w0));
        trim r
      end

    local
      fun schoolbook (r, a, b) =
        let
          fun rows j =
            if j = length b then ()
            else (Limbs.addProduct (r, j, a, limb (b, j), limb (b, j ++ 1)); rows (j ++ 2))
        in
          if length b mod 2 = 0 then rows 0
          else
            (Limbs.carryInto (r, length a, Limbs.multiply (r, a, length a, limb (b, 0), 0w0));
             rows 1)
        end
    in
      fun multiply (a, b) =
        if length a < length b then multiply (b, a)
        else if isZero b then zero
        else if length b = 1 then multiplyLimb (a, top b)
        else
          let
            val short = top a * top b + top a + top b <= limbMax
            val r = new (length a ++ length b -- (if short then 1 else 0))
          in
            if length b < karatsubaLimbs then schoolbook (r, a, b) else karatsuba (r, a, b);
            trim r
          end

      and karatsuba (r, a, b) =
        let
          val half = (length a ++ 1) div 2
          val (a0, a1) = (lowLimbs (a, half), highLimbs (a, half))
          val (b0, b1) = (lowLimbs (b, half), highLimbs (b, half))
          val (lower, upper) = (multiply (a0, b0), multiply (a1, b1))
          val middle =
            if isZero b1 then multiply (a1, b0)
            else subtract (subtract (multiply (add (a0, a1), add (b0, b1)), lower), upper)
        in
          copy (r, 0, lower, 0, length lower);
          if isZero upper then () else copy (r, half ++ half, upper, 0, length upper);
          addInto (r, half, middle)
        end
    end

    fun power (a, n) =
      if n = 0 then fromWord64 0w1
      else if n = 1 then a
      else
        let
          val root = power (a, n div 2)
          val square = multiply (root, root)
        in
          if n mod 2 = 0 then square else multiply (square, a)
        end

    fun splitShift (n : word32) = (Bits.signed32 (n div 0w32), n mod 0w32)

    fun shiftLeft (a, n) =
      if isZero a orelse n = 0w0 then a
      else
        let
          val (limbs, bits) = splitShift n
          val stop = limbs ++ length a
          val r = new (if Word64Kernel.<< (top a, bits) > limbMax then stop ++ 1 else stop)
        in
          Limbs.carryInto (r, stop, Limbs.shiftLeft (r, limbs, a, bits));
          r
        end

    fun shiftRight (a, n) =
      let
        val (limbs, bits) = splitShift n
      in
        if limbs >= length a then zero
        else
          let
            val count =
              length a -- limbs -- (if Word64Kernel.>> (top a, bits) = 0w0 then 1 else 0)
            val r = new count
            fun loop i =
              if i = count then r
              else
                (Limbs.setLimb (r, i, Word64Kernel.>> (wordAt (a, limbs ++ i), bits));
                 loop (i ++ 1))
          in
            loop 0
          end
      end

    (* Whether shifting right by n bits loses a one. *)
    fun hasBitsBelow (a, n) =
      let
        val (limbs, bits) = splitShift n
        fun loop i =
          i < length a
          andalso
            (if i = limbs then Word64Kernel.<< (limb (a, i), 0w64 - bits) <> 0w0
             else limb (a, i) <> 0w0 orelse loop (i ++ 1))
      in
        loop 0
      end
  end
end
