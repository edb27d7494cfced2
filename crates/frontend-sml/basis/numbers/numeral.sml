(* internal: structure Numeral
   int: int32 *)

(* The text of whole numbers, shared by every numeric type. Bases and digits are `word64`. *)
structure Numeral =
struct
  local
    open Raw32
    infix 6 ++ --
  in
    fun base StringCvt.BIN : word64 = 0w2
      | base StringCvt.OCT = 0w8
      | base StringCvt.DEC = 0w10
      | base StringCvt.HEX = 0w16

    fun digit d = Bits.wordToChar (Bits.narrowWord (d + (if d < 0w10 then 0w48 else 0w55)))

    fun digitValue c = Bits.widenWord (Ascii.digitValue c)

    (* Decimal is set apart so that the common case divides by a constant. *)
    fun dropDigit (w, base : word64) =
      if base = 0w10 then w div 0w10 else Word64Kernel.Machine.divU (w, base)

    fun digitCount (w, base) =
      let
        val most = dropDigit (w, base)
        fun loop (count, weight) = if weight > most then count else loop (count ++ 1, weight * base)
      in
        loop (1, 0w1)
      end

    (* Writes w so that it ends before `stop`. *)
    fun write (text, stop, w, base) =
      let
        val rest = dropDigit (w, base)
      in
        set (text, stop -- 1, digit (w - rest * base));
        if rest = 0w0 then () else write (text, stop -- 1, rest, base)
      end

    fun format (negative, w, base) : string =
      let
        val text = new (digitCount (w, base) ++ (if negative then 1 else 0))
      in
        set (text, 0, #"~");
        write (text, length text, w, base);
        freeze text
      end

    fun formatInt (n, base) = format (n < 0, Bits.magnitude n, base)

    (* Whether the number is negative, and the stream after its sign. *)
    fun scanSign getc stream =
      case getc stream of
        SOME (#"~", rest) => (true, rest)
      | SOME (#"-", rest) => (true, rest)
      | SOME (#"+", rest) => (false, rest)
      | _ => (false, stream)

    (* Folds over one or more digits. *)
    fun scanDigits (base, step, initial) getc stream =
      let
        fun loop (value, stream, any) =
          let
            fun stop () = if any then SOME (value, stream) else NONE
          in
            case getc stream of
              NONE => stop ()
            | SOME (c, rest) =>
                let val d = digitValue c
                in if d < base then loop (step (value, d), rest, true) else stop ()
                end
          end
      in
        loop (initial, stream, false)
      end

    (* Skips "0w" if `word` allows it, or in hexadecimal "0x" or "0wx", but only before a digit:
       otherwise the zero is the number. *)
    fun skipPrefix {base, word} getc stream =
      let
        fun beforeDigit rest =
          case getc rest of
            SOME (c, _) => if digitValue c < base then rest else stream
          | NONE => stream
        fun afterX (SOME (c, rest)) = if c = #"x" orelse c = #"X" then beforeDigit rest else stream
          | afterX NONE = stream
      in
        case getc stream of
          SOME (#"0", rest) =>
            (case getc rest of
               SOME (#"w", rest) =>
                 if not word then stream
                 else if base = 0w16 then afterX (getc rest)
                 else beforeDigit rest
             | next => if base = 0w16 then afterX next else stream)
        | _ => stream
      end

    (* Skips what precedes an integer's digits, and says whether it is negative. *)
    fun scanIntPrefix base getc stream =
      let val (negative, stream) = scanSign getc (StringCvt.skipWS getc stream)
      in (negative, skipPrefix {base = base, word = false} getc stream)
      end

    (* Raises Overflow past 64 bits. *)
    fun scanWord64 base getc stream =
      let
        fun step (w, d) =
          if w > 0wxFFFFFFFFFFFFFFF andalso w > dropDigit (0wxFFFFFFFFFFFFFFFF - d, base)
          then raise Overflow
          else w * base + d
      in
        scanDigits (base, step, 0w0) getc stream
      end
  end
end
