(* internal: functor FloatingPoint *)

(* A real type. `toLarge` is exact, and the conversions to `real` round to nearest. *)
functor FloatingPoint
  (structure Format : BINARY
   structure Math : MATH where type real = Format.real
   structure Kernel :
     sig
       type real = Format.real
       val + : real * real -> real
       val - : real * real -> real
       val * : real * real -> real
       val / : real * real -> real
       val < : real * real -> bool
       val <= : real * real -> bool
       val > : real * real -> bool
       val >= : real * real -> bool
       val == : real * real -> bool
       val != : real * real -> bool
       val copySign : real * real -> real
       val ~ : real -> real
       val abs : real -> real
       val realFloor : real -> real
       val realCeil : real -> real
       val realTrunc : real -> real
       val realRound : real -> real
     end
   val toLarge : Format.real -> real64
   val nearest : real64 -> Format.real
   val fromInt : int -> Format.real
   val fromLargeInt : IntInfKernel.int -> Format.real
   val fromScanned : Digits.t * int64 -> Format.real) : REAL =
struct
  structure K = Kernel
  structure Math = Math
  datatype float_class = datatype IEEEReal.float_class
  datatype rounding_mode = datatype IEEEReal.rounding_mode

  val radix = 2
  val precision = Raw.fromInt32 Format.precision
  val zero = Format.fromBits 0w0
  val minPos = Format.fromBits 0w1
  val minNormalPos = Format.fromBits Format.leastNormalBits
  val maxFinite = Format.fromBits (Format.infinityBits - 0w1)
  val posInf = Format.fromBits Format.infinityBits
  val negInf = Format.fromBits (Format.infinityBits + Format.signBit)
  val nan = Format.fromBits (Format.infinityBits + Format.leastNormalBits div 0w2)

  (* Classes and signs *)

  fun isNan r = K.!= (r, r)
  fun isFinite r = K.< (K.abs r, posInf)
  fun isNormal r = isFinite r andalso K.>= (K.abs r, minNormalPos)

  fun class r =
    if isNormal r then NORMAL
    else if K.== (r, zero) then ZERO
    else if isFinite r then SUBNORMAL
    else if isNan r then NAN
    else INF

  fun checkFloat r = if isFinite r then r else raise (if isNan r then Div else Overflow)

  fun sign r =
    if K.> (r, zero) then 1 else if K.< (r, zero) then ~1 else if isNan r then raise Domain else 0

  fun signBit r = Format.toBits r >= Format.signBit
  fun sameSign (a, b) = signBit a = signBit b
  fun withSign (negative, r) = if negative then K.~ r else r

  (* Order *)

  fun unordered (a, b) = isNan a orelse isNan b
  fun ?= (a, b) = not (K.< (a, b) orelse K.> (a, b))
  fun min (a, b) = if K.< (a, b) orelse isNan b then a else b
  fun max (a, b) = if K.> (a, b) orelse isNan b then a else b

  fun compare (a, b) =
    if K.< (a, b) then LESS
    else if K.> (a, b) then GREATER
    else if K.== (a, b) then EQUAL
    else raise IEEEReal.Unordered

  fun compareReal (a, b) =
    if K.< (a, b) then IEEEReal.LESS
    else if K.> (a, b) then IEEEReal.GREATER
    else if K.== (a, b) then IEEEReal.EQUAL
    else IEEEReal.UNORDERED

  (* Arithmetic and parts *)

  fun *+ (a, b, c) = K.+ (K.* (a, b), c)
  fun *- (a, b, c) = K.- (K.* (a, b), c)

  (* Exact: long division of the significands, as many bits at a time as a word has room for. *)
  fun rem (a, b) =
    if not (isFinite a) orelse ?= (b, zero) then nan
    else if K.< (K.abs a, K.abs b) then a
    else
      let
        val ((m, e), (divisor, unit)) = (Format.decode a, Format.decode b)
        fun loop (m, bits : word32) =
          let
            val step = if bits < 0w11 then bits else 0w11
            val m = Word64Kernel.Machine.remU (Word64Kernel.<< (m, step), divisor)
          in
            if step = bits then m else loop (m, bits - step)
          end
      in
        K.copySign (Format.encode (loop (m, Bits.unsigned32 (Raw32.-- (e, unit))), unit, false), a)
      end

  fun hasExponent r = isFinite r andalso K.!= (r, zero)

  fun toManExp r =
    if not (hasExponent r) then {man = r, exp = 0}
    else
      let
        val (m, e) = Format.decode r
        val bits = Bits.length m
      in
        {man = K.copySign (Format.encode (m, ~ bits, false), r), exp = Raw.fromInt32 (e + bits)}
      end

  fun fromManExp {man, exp} =
    if not (hasExponent man) then man
    else
      let
        val (m, e) = Format.decode man
        val exp = if exp > 5000 then 5000 else if exp < ~5000 then ~5000 else exp
      in
        K.copySign (Format.encode (m, e + Raw.toInt32 exp, false), man)
      end

  fun split r =
    let val whole = K.realTrunc r
    in {whole = whole, frac = K.copySign (if K.== (whole, r) then zero else K.- (r, whole), r)}
    end

  fun realMod r = #frac (split r)

  (* The neighbour of a number, upwards or not. *)
  fun step (r, up) =
    if K.== (r, zero) then withSign (not up, minPos)
    else if up = signBit r then Format.fromBits (Format.toBits r - 0w1)
    else Format.fromBits (Format.toBits r + 0w1)

  fun nextAfter (r, target) =
    if unordered (r, target) then nan
    else if K.== (r, target) then target
    else if isFinite r then step (r, K.< (r, target))
    else r

  (* Other numeric types *)

  fun toWhole TO_NEAREST r = toLarge (K.realRound r)
    | toWhole TO_NEGINF r = toLarge (K.realFloor r)
    | toWhole TO_POSINF r = toLarge (K.realCeil r)
    | toWhole TO_ZERO r = toLarge (K.realTrunc r)

  fun toInt mode r = DefaultIntReal.fromWhole (toWhole mode r)
  fun toLargeInt mode r = IntInfReal.fromWhole (toWhole mode r)
  fun floor r = DefaultIntReal.fromWhole (toLarge (K.realFloor r))
  fun ceil r = DefaultIntReal.fromWhole (toLarge (K.realCeil r))
  fun trunc r = DefaultIntReal.fromWhole (toLarge (K.realTrunc r))
  fun round r = DefaultIntReal.fromWhole (toLarge (K.realRound r))

  val fromInt = fromInt
  val fromLargeInt = fromLargeInt
  val toLarge = toLarge

  fun fromLarge mode large =
    let
      val r = nearest large
      fun atMost () = if toLarge r > large then step (r, false) else r
      fun atLeast () = if toLarge r < large then step (r, true) else r
    in
      case mode of
        TO_NEAREST => r
      | TO_NEGINF => atMost ()
      | TO_POSINF => atLeast ()
      | TO_ZERO => if large < 0.0 then atLeast () else atMost ()
    end

  (* Text *)

  fun shortest r =
    let
      val number as (m, e) = Format.decode r
      val closer = m = Format.leastNormalBits andalso e > Format.leastExponent
    in
      Decimal.shortest (number, {closer = closer})
    end

  fun format finite r =
    if isFinite r then finite (signBit r, Format.decode r)
    else if isNan r then "nan"
    else Notation.infinity (signBit r)

  fun general count =
    format (fn (negative, number) =>
      Notation.general (negative, Decimal.toSignificant (number, count), count))

  fun digitCount (NONE, {default, least = _}) = default
    | digitCount (SOME n, {default = _, least}) =
        if n < least orelse n > 1000000000 then raise Size else Raw.toInt32 n

  fun fmt StringCvt.EXACT =
    (fn r => format (fn (negative, _) => Notation.exact (negative, shortest r)) r)
    | fmt (StringCvt.GEN count) = general (digitCount (count, {default = 12, least = 1}))
    | fmt (StringCvt.FIX places) =
        let
          val places = digitCount (places, {default = 6, least = 0})
        in
          format (fn (negative, number) =>
            Notation.fixed (negative, Decimal.toPlaces (number, places), places))
        end
    | fmt (StringCvt.SCI places) =
        let
          val places = digitCount (places, {default = 6, least = 0})
        in
          format (fn (negative, number) =>
            Notation.scientific (negative, Decimal.toSignificant (number, places + 1), places))
        end

  fun toString r = general 12 r

  fun scan getc stream =
    case DecimalScan.scan getc stream of
      NONE => NONE
    | SOME (negative, magnitude, rest) =>
        let
          val r =
            case magnitude of
              DecimalScan.Finite number => fromScanned number
            | DecimalScan.Infinite => posInf
            | DecimalScan.NotANumber => nan
        in
          SOME (withSign (negative, r), rest)
        end

  fun fromString text = StringCvt.scanString scan text

  fun toDecimal r =
    let
      val {digits, point} = if isFinite r then shortest r else Decimal.zero
    in
      {class = class r, sign = signBit r, digits = DecimalApprox.fromString digits,
       exp = Raw.fromInt32 point}
    end

  fun fromDecimal ({class, sign, digits, exp} : IEEEReal.decimal_approx) =
    case (class, DecimalApprox.toScanned (digits, exp)) of
      (NAN, _) => SOME (withSign (sign, nan))
    | (INF, _) => SOME (withSign (sign, posInf))
    | (ZERO, _) => SOME (withSign (sign, zero))
    | (_, SOME number) => SOME (withSign (sign, fromScanned number))
    | (_, NONE) => NONE

  open K
end
