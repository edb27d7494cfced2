(* public: structure Time, signature TIME *)

signature TIME =
sig
  eqtype time
  exception Time
  val zeroTime : time
  val fromReal : real -> time
  val toReal : time -> real
  val toSeconds : time -> IntInfKernel.int
  val toMilliseconds : time -> IntInfKernel.int
  val toMicroseconds : time -> IntInfKernel.int
  val toNanoseconds : time -> IntInfKernel.int
  val fromSeconds : IntInfKernel.int -> time
  val fromMilliseconds : IntInfKernel.int -> time
  val fromMicroseconds : IntInfKernel.int -> time
  val fromNanoseconds : IntInfKernel.int -> time
  val + : time * time -> time
  val - : time * time -> time
  val compare : time * time -> order
  val < : time * time -> bool
  val <= : time * time -> bool
  val > : time * time -> bool
  val >= : time * time -> bool
  val now : unit -> time
  val fmt : int -> time -> string
  val toString : time -> string
  val scan : (char, 'a) StringCvt.reader -> (time, 'a) StringCvt.reader
  val fromString : string -> time option
end

structure Time : TIME =
struct
  type time = TimeKernel.time
  exception Time

  val fromNanoseconds = TimeKernel.Time
  fun fromMicroseconds n = fromNanoseconds (n * 1000)
  fun fromMilliseconds n = fromNanoseconds (n * 1000000)
  fun fromSeconds n = fromNanoseconds (n * 1000000000)

  fun toNanoseconds (TimeKernel.Time n) = n
  fun toMicroseconds t = IntInf.quot (toNanoseconds t, 1000)
  fun toMilliseconds t = IntInf.quot (toNanoseconds t, 1000000)
  fun toSeconds t = IntInf.quot (toNanoseconds t, 1000000000)

  val zeroTime = fromNanoseconds 0

  fun fromReal r =
    let
      val seconds = Real64Kernel.realTrunc r
      val nanoseconds = Real64Kernel.realRound ((r - seconds) * 1E9)
    in
      if abs r <= 1.7976931348623157E308
      then
        fromNanoseconds
          (IntInfReal.fromWhole seconds * 1000000000 + IntInfReal.fromWhole nanoseconds)
      else raise Time
    end

  fun toReal t = IntInfReal.toReal64 (toNanoseconds t) / 1E9

  fun now () = case TimeKernel.wallClock () of SOME t => t | NONE => raise Time

  (* n * 10^power, to the nearest whole number with ties to even; n is not negative. *)
  fun shift (n, power) =
    if power >= 0 then n * IntInf.pow (10, power)
    else
      let
        val unit = IntInf.pow (10, ~ power)
        val (q, r) = IntInf.quotRem (n, unit)
      in
        if 2 * r + q mod 2 > unit then q + 1 else q
      end

  fun fmt places t =
    if places < 0 orelse places > 1000000000 then raise Size
    else
      let
        val n = toNanoseconds t
        val known = if places < 9 then places else 9
        val rounded = shift (abs n, known - 9)
        val digits = IntInf.toString rounded
        val decimal = {digits = digits, point = Raw.toInt32 (Raw.size digits - known)}
      in
        Notation.fixed (n < 0 andalso rounded <> 0, decimal, Raw.toInt32 places)
      end

  fun toString t = fmt 3 t

  fun scan getc stream =
    let
      val (negative, stream) = Numeral.scanSign getc (StringCvt.skipWS getc stream)
    in
      case DecimalScan.fixedPoint getc stream of
        NONE => NONE
      | SOME ((digits, places), rest) =>
          let val n = shift (Digits.toInt 0w10 digits, 9 - Raw.fromInt64 places)
          in SOME (fromNanoseconds (if negative then ~ n else n), rest)
          end
    end

  fun fromString text = StringCvt.scanString scan text

  fun compare (a, b) = IntInf.compare (toNanoseconds a, toNanoseconds b)
  fun a + b = fromNanoseconds (IntInf.+ (toNanoseconds a, toNanoseconds b))
  fun a - b = fromNanoseconds (IntInf.- (toNanoseconds a, toNanoseconds b))
  fun a < b = IntInf.< (toNanoseconds a, toNanoseconds b)
  fun a > b = b < a
  fun a <= b = not (b < a)
  fun a >= b = not (a < b)
end
