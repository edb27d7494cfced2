(* internal: structure NaturalDivision
   int: int32 *)

(* Division of natural numbers by a divisor that is not zero. *)
structure NaturalDivision =
struct
  local
    open Raw32
    infix 6 ++ --
    structure N = Natural
    val limb = Limbs.limb
    val recursiveLimbs = 64

    fun pair (upper, lower) = Word64Kernel.<< (upper, 0w32) + lower

    (* Three limbs divided by two, of which b1 has its top bit set. The quotient must be a limb. *)
    fun threeByTwo (head, next, b1, b0) =
      let
        fun refine (digit, rest) =
          if Limbs.high digit <> 0w0
             orelse Limbs.high rest = 0w0 andalso digit * b0 > pair (rest, next)
          then refine (digit - 0w1, rest + b1)
          else digit
        val digit = Word64Kernel.Machine.divU (head, b1)
      in
        refine (digit, head - digit * b1)
      end

    fun quotientLimbs (a, d) = if N.isZero a orelse N.top a >= d then length a else length a -- 1

    (* Passes each limb of a div d to `emit`, and gives the remainder. *)
    fun byWord emit (a, d) =
      let
        open Word64Kernel.Machine
        val shift = clz d
        fun digit (r, next) =
          if shift >= 0w32 then divU (pair (r, next), d)
          else
            threeByTwo (shl (r, shift) + Limbs.high (shl (next, shift)),
                        Limbs.low (shl (next, shift)),
                        Limbs.high (shl (d, shift)), Limbs.low (shl (d, shift)))
        fun loop (i, r) =
          if i < 0 then r
          else
            let val q = digit (r, limb (a, i))
            in emit (i, q); loop (i -- 1, pair (r, limb (a, i)) - q * d)
            end
        val n = quotientLimbs (a, d)
      in
        loop (n -- 1, N.limbOrZero (a, n))
      end

    fun short (a, d) =
      let
        val q = new (quotientLimbs (a, d))
        val r = byWord (fn (i, digit) => Limbs.setLimb (q, i, digit)) (a, d)
      in
        (N.trim q, N.fromWord64 r)
      end

    fun log2 b = Bits.narrowWord (Bits.unsigned64 (N.bitLength b - 1))

    fun isPowerOfTwo b =
      Word64Kernel.andb (N.top b, N.top b - 0w1) = 0w0 andalso not (N.hasBitsBelow (b, log2 b))

    fun byPowerOfTwo (a, b) =
      let
        val last = length b -- 1
        val top = Word64Kernel.andb (limb (a, last), N.top b - 0w1)
        val r = new (if top = 0w0 then last else last ++ 1)
      in
        copy (r, 0, a, 0, length r);
        if top = 0w0 then () else Limbs.setLimb (r, last, top);
        (N.shiftRight (a, log2 b), N.trim r)
      end

    (* Knuth's Algorithm D (The Art of Computer Programming, 4.3.1). *)
    fun schoolbook (a, b) =
      let
        val shift = Bits.unsigned32 (32 -- Bits.length (N.top b))
        val b = N.shiftLeft (b, shift)
        val n = length b
        val (b1, b0) = (limb (b, n -- 1), limb (b, n -- 2))
        val r = new (length a ++ 1)
        val () = Limbs.setLimb (r, length a, Limbs.shiftLeft (r, 0, a, shift))
        val q = new (length a -- n ++ 1)

        (* The quotient's limb j, or one more. *)
        fun estimate j =
          threeByTwo (N.wordAt (r, j ++ n -- 1), limb (r, j ++ n -- 2), b1, b0)

        fun loop j =
          if j < 0 then ()
          else
            let
              val digit = estimate j
            in
              if digit <> 0w0 andalso Limbs.subtractProduct (r, j, b, digit) > limb (r, j ++ n)
              then (ignore (Limbs.add (r, r, j, b)); Limbs.setLimb (q, j, digit - 0w1))
              else Limbs.setLimb (q, j, digit);
              loop (j -- 1)
            end
      in
        loop (length q -- 1);
        (N.trim q, N.shiftRight (N.lowLimbs (r, n), shift))
      end

    (* upper * 2^(32 n) + lower, where lower has at most n limbs. *)
    fun join (upper, n, lower) =
      if N.isZero upper then lower
      else
        let val r = new (n ++ length upper)
        in copy (r, 0, lower, 0, length lower); copy (r, n, upper, 0, length upper); r
        end

    (* Dropping this many low limbs from both operands leaves a divisor above the quotient,
       and so raises the quotient by at most one. *)
    fun spareLimbs (a, b) = length b -- (length a -- length b) -- 2
  in
    fun remainderByWord (a, d) = byWord ignore (a, d)

    (* Long quotients are found by halves, so the cost follows that of multiplication
       (Burnikel and Ziegler, Fast Recursive Division). *)
    fun divRem (a, b) =
      if length a < length b then (N.zero, a)
      else if length b <= 2 then short (a, N.wordAt (b, 0))
      else if isPowerOfTwo b then byPowerOfTwo (a, b)
      else if length b < recursiveLimbs orelse length a -- length b < recursiveLimbs then
        schoolbook (a, b)
      else if spareLimbs (a, b) > 0 then
        let
          val n = spareLimbs (a, b)
          val (q, r) = divRem (N.highLimbs (a, n), N.highLimbs (b, n))
          val r = join (r, n, N.lowLimbs (a, n))
          val owed = N.multiply (q, N.lowLimbs (b, n))
        in
          if N.less (r, owed)
          then (N.subtract (q, N.fromWord64 0w1), N.subtract (N.add (r, b), owed))
          else (q, N.subtract (r, owed))
        end
      else
        let
          val n = (length a -- length b) div 2
          val (q1, r) = divRem (N.highLimbs (a, n), b)
          val (q0, r) = divRem (join (r, n, N.lowLimbs (a, n)), b)
        in
          (join (q1, n, q0), r)
        end

    (* The quotient, and whether there is a remainder. The top limbs nearly always settle a
       short quotient: the dropped ones owe less than q times their weight. *)
    fun quotient (a, b) =
      let
        fun inFull () = let val (q, r) = divRem (a, b) in (q, not (N.isZero r)) end
        val n = spareLimbs (a, b)
      in
        if length a < length b orelse n < 8 then inFull ()
        else
          let val (q, r) = divRem (N.highLimbs (a, n), N.highLimbs (b, n))
          in if N.less (q, r) then (q, true) else inFull ()
          end
      end
  end
end
