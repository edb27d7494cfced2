(* internal: structure IntInfKernel
   int: int32 *)

structure IntInfKernel =
struct
  (* `clamped` is the value limited to -2^62..2^62. Strictly inside that range the number is
     small and has no limbs; otherwise `limbs` is its magnitude. So small numbers allocate
     nothing, and signs and most comparisons need only `clamped`. *)
  datatype int = Int of {clamped : int64, limbs : word32 vector}

  local
    structure N = Natural
    structure M = Int64Kernel.Machine
    val limit : int64 = 0x4000000000000000

    fun inRange n = M.ltU (M.add (n, 0x3FFFFFFFFFFFFFFF), 0x7FFFFFFFFFFFFFFF)
    fun small n = Int {clamped = n, limbs = Raw32.freeze N.zero}
    fun big (negative, a) =
      Int {clamped = if negative then M.sub (0, limit) else limit, limbs = Raw32.freeze a}
    fun limbs (Int {limbs, ...}) = Raw32.thaw limbs
  in
    fun clamped (Int {clamped, ...}) = clamped
    fun isSmall a = inRange (clamped a)
    fun isNegative a = clamped a < 0

    fun magnitude a = if isSmall a then N.fromWord64 (Bits.magnitude (clamped a)) else limbs a

    fun fromMagnitude (negative, a) =
      if Raw32.length a > 2 orelse N.wordAt (a, 0) >= Bits.unsigned64 limit then big (negative, a)
      else
        let val n = Bits.signed64 (N.wordAt (a, 0))
        in small (if negative then M.sub (0, n) else n)
        end

    fun fromInt32 n = small (Bits.widenInt n)
    fun fromInt64 n = if inRange n then small n else big (n < 0, N.fromWord64 (Bits.magnitude n))
    fun fromWord64 w =
      if w < Bits.unsigned64 limit then small (Bits.signed64 w) else big (false, N.fromWord64 w)

    fun fromLiteral (negative, bytes : string) =
      let
        val a = Raw32.new ((Raw32.size bytes + 3) div 4)
        fun loop i =
          if i < 0 then fromMagnitude (negative, N.trim a)
          else
            (Raw32.set (a, i div 4,
                        Raw32.get (a, i div 4) * 0w256 + Bits.charToWord (Raw32.sub (bytes, i)));
             loop (i - 1))
      in
        loop (Raw32.size bytes - 1)
      end

    (* The low 64 bits in two's complement. *)
    fun lowBits a =
      if isSmall a then Bits.unsigned64 (clamped a)
      else if isNegative a then 0w0 - N.wordAt (limbs a, 0)
      else N.wordAt (limbs a, 0)

    fun toInt64 a =
      let
        val n = Bits.signed64 (lowBits a)
      in
        if isSmall a orelse Raw32.length (limbs a) = 2 andalso (n < 0) = isNegative a then n
        else raise Overflow
      end

    local
      fun negate (Int {clamped, limbs}) = Int {clamped = M.sub (0, clamped), limbs = limbs}
      fun bothSmall (a, b) = isSmall a andalso isSmall b
      fun signsDiffer (a, b) = M.xorb (clamped a, clamped b) < 0

      fun lessLong (a, b) =
        if isNegative a then N.less (limbs b, limbs a) else N.less (limbs a, limbs b)

      fun less (a, b) =
        clamped a < clamped b
        orelse clamped a = clamped b andalso not (isSmall a) andalso lessLong (a, b)

      fun addLong (a, b) =
        if clamped a = 0 then b
        else if clamped b = 0 then a
        else
          let
            val (x, y) = (magnitude a, magnitude b)
          in
            if not (signsDiffer (a, b)) then fromMagnitude (isNegative a, N.add (x, y))
            else if N.less (x, y) then fromMagnitude (isNegative b, N.subtract (y, x))
            else fromMagnitude (isNegative a, N.subtract (x, y))
          end

      fun add (a, b) =
        let val sum = M.add (clamped a, clamped b)
        in if bothSmall (a, b) andalso inRange sum then small sum else addLong (a, b)
        end

      fun multiplyLong (a, b) =
        let
          val (x, y) = (Bits.magnitude (clamped a), Bits.magnitude (clamped b))
        in
          if x = 0w0 orelse y = 0w0 then small 0
          else if Raw32.++ (Bits.length x, Bits.length y) <= 63 then
            fromInt64 (M.mul (clamped a, clamped b))
          else if x > y then multiplyLong (b, a)
          else
            fromMagnitude
              (signsDiffer (a, b),
               if isSmall b then N.fromWide (Wide.multiply (x, y))
               else if x = 0w1 then magnitude b
               else if Limbs.high x = 0w0 then N.multiplyLimb (magnitude b, x)
               else N.multiply (magnitude a, magnitude b))
        end

      fun multiply (a, b) =
        let
          fun short n = M.ltU (M.add (n, 0x7FFFFFFF), 0xFFFFFFFF)
        in
          if short (clamped a) andalso short (clamped b) then small (M.mul (clamped a, clamped b))
          else multiplyLong (a, b)
        end

      fun divisor b = if clamped b = 0 then raise Div else magnitude b

      (* These round the quotient down if `floor` is set, and otherwise towards zero. *)
      fun quotientLong (floor, a, b) =
        let
          val (q, inexact) = NaturalDivision.quotient (magnitude a, divisor b)
          val negative = signsDiffer (a, b)
        in
          fromMagnitude
            (negative, if floor andalso negative andalso inexact then N.increment q else q)
        end

      fun divideLong (floor, a, b) =
        let
          val (q, r) = NaturalDivision.divRem (magnitude a, divisor b)
          val (q, r) = (fromMagnitude (signsDiffer (a, b), q), fromMagnitude (isNegative a, r))
        in
          if floor andalso clamped r <> 0 andalso signsDiffer (a, b)
          then (addLong (q, small ~1), addLong (r, b))
          else (q, r)
        end

      fun remainderLong (floor, a, b) =
        if isSmall b andalso clamped b <> 0 then
          let
            val r =
              Bits.signed64 (NaturalDivision.remainderByWord (limbs a, Bits.magnitude (clamped b)))
            val r = if isNegative a then M.sub (0, r) else r
          in
            small
              (if floor andalso r <> 0 andalso signsDiffer (a, b) then M.add (r, clamped b) else r)
          end
        else #2 (divideLong (floor, a, b))
    in
      fun quot (a, b) =
        if bothSmall (a, b) then small (Int64Kernel.quot (clamped a, clamped b))
        else quotientLong (false, a, b)

      fun rem (a, b) =
        if bothSmall (a, b) then small (Int64Kernel.rem (clamped a, clamped b))
        else remainderLong (false, a, b)

      fun a div b =
        if bothSmall (a, b) then small (Int64Kernel.div (clamped a, clamped b))
        else quotientLong (true, a, b)

      fun a mod b =
        if bothSmall (a, b) then small (Int64Kernel.mod (clamped a, clamped b))
        else remainderLong (true, a, b)

      fun quotRem (a, b) =
        if bothSmall (a, b) then (quot (a, b), rem (a, b)) else divideLong (false, a, b)

      fun divMod (a, b) =
        if bothSmall (a, b) then (a div b, a mod b) else divideLong (true, a, b)

      val op + = add
      fun a - b = add (a, negate b)
      val op * = multiply
      val ~ = negate
      fun abs a = if isNegative a then negate a else a

      val op < = less
      fun a > b = less (b, a)
      fun a <= b = not (less (b, a))
      fun a >= b = not (less (a, b))
    end
  end
end

_overload "int" IntInfKernel
