(* internal: structure DecimalScan
   int: int32 *)

(* Reads the text of a real, and rounds it to binary. *)
structure DecimalScan =
struct
  (* A finite magnitude is digits * 10^exponent. *)
  datatype magnitude = Finite of Digits.t * int64 | Infinite | NotANumber

  local
    fun pushCounted ((digits, count : int64), d) = (Digits.push 0w10 (digits, d), count + 1)

    (* An exponent stops growing here, far beyond any number of digits. *)
    fun pushExponent (n : word64, d) = if n < 0w1000000000000 then n * 0w10 + d else n

    fun exponent getc stream =
      case getc stream of
        SOME (c, rest) =>
          if c <> #"e" andalso c <> #"E" then (0, stream)
          else
            let
              val (negative, rest) = Numeral.scanSign getc rest
            in
              case Numeral.scanDigits (0w10, pushExponent, 0w0) getc rest of
                SOME (n, rest) => (Bits.signed64 (if negative then 0w0 - n else n), rest)
              | NONE => (0, stream)
            end
      | NONE => (0, stream)

    fun nonFinite getc stream =
      case (Ascii.skipWord "inf" getc stream, Ascii.skipWord "nan" getc stream) of
        (SOME rest, _) => SOME (Infinite, getOpt (Ascii.skipWord "inity" getc rest, rest))
      | (_, SOME rest) => SOME (NotANumber, rest)
      | _ => NONE

    (* A tie between two doubles has fewer digits than this, so later digits matter only by
       whether they are all zero. *)
    val decisiveDigits = 800

    (* As a natural number, with the count of digits dropped. *)
    fun decisive {lead, rest = []} = (Natural.fromWord64 lead, 0)
      | decisive digits =
          let
            val digits = Digits.toArray 0w10 digits
            val count = Raw32.length digits
            fun anyFrom i = i < count andalso (Raw32.get (digits, i) <> 0w0 orelse anyFrom (i + 1))
            val kept = if count > decisiveDigits then decisiveDigits else count
          in
            if anyFrom kept then Raw32.set (digits, kept - 1, 0w9) else ();
            (NaturalText.fromDigits (digits, kept, 0w10), count - kept)
          end
  in
    (* Digits with an optional point, and how many follow the point. *)
    fun fixedPoint getc stream =
      let
        val whole = Numeral.scanDigits (0w10, Digits.push 0w10, Digits.empty) getc stream
        val (digits, stream) = getOpt (whole, (Digits.empty, stream))
        val fraction =
          case getc stream of
            SOME (#".", rest) => Numeral.scanDigits (0w10, pushCounted, (digits, 0)) getc rest
          | _ => NONE
      in
        if isSome fraction orelse not (isSome whole) then fraction else SOME ((digits, 0), stream)
      end

    (* Whether the number is negative, and its magnitude. *)
    fun scan getc stream =
      let
        val (negative, stream) = Numeral.scanSign getc (StringCvt.skipWS getc stream)
      in
        case fixedPoint getc stream of
          SOME ((digits, places), rest) =>
            let val (n, rest) = exponent getc rest
            in SOME (negative, Finite (digits, n - places), rest)
            end
        | NONE =>
            case nonFinite getc stream of
              SOME (magnitude, rest) => SOME (negative, magnitude, rest)
            | NONE => NONE
      end

    (* The arguments for BINARY's `encode`. *)
    fun toBinary (digits, exponent : int64) =
      let
        val (m, dropped) = decisive digits
        val p = exponent + Bits.widenInt dropped
      in
        if Natural.isZero m orelse p < ~1200 then (0w0, 0, false)
        else if p > 400 then (0w1, 2000, false)
        else
          let
            (* 217706 / 65536 is log2 10, closely enough to leave 59 to 62 bits. *)
            val e = Bits.narrowInt (Natural.bitLength m + p * 217706 div 65536 - 60)
            val (scaled, inexact) = Scale.natural (m, ~ e, Bits.narrowInt p)
          in
            (Natural.wordAt (scaled, 0), e, inexact)
          end
      end

    fun toReal32 number = Binary32.encode (toBinary number)

    (* When both factors are exact doubles, one operation rounds correctly (Clinger, How to
       Read Floating Point Numbers Accurately). *)
    fun toReal64 (number as ({lead, ...} : Digits.t, exponent)) =
      if lead <= 0wx20000000000000 andalso exponent >= ~22 andalso exponent <= 22 then
        let
          val m = Real64Kernel.fromInt64 (Bits.signed64 lead)
          val power = Scale.powerOfTen (Bits.narrowInt (abs exponent))
        in
          if exponent < 0 then m / power else m * power
        end
      else Binary64.encode (toBinary number)
  end
end
