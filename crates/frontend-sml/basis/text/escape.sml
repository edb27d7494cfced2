(* internal: structure Escape *)

(* The escape sequences of Standard ML and of C. *)
structure Escape =
struct
  (* The letters that stand for the characters from 7 to 13, in both languages. *)
  val letters = "abtnvfr"

  fun escaped c = implode [#"\\", c]

  fun numeric (base, c) =
    let fun digit weight = Raw.chr (ord #"0" + ord c div weight mod base)
    in implode [#"\\", digit (base * base), digit base, digit 1] end

  fun isLettered c = #"\a" <= c andalso c <= #"\r"
  fun lettered c = escaped (Raw.sub (letters, ord c - 7))

  (* Whether a character stands for itself when it is read. *)
  fun isPlain c = Ascii.isPrint c andalso c <> #"\\" andalso c <> #"\""

  fun toSml c =
    if isPlain c then str c
    else if Ascii.isPrint c then escaped c
    else if isLettered c then lettered c
    else if c < #" " then implode [#"\\", #"^", Raw.chr (ord c + 64)]
    else numeric (10, c)

  fun isQuotedInC c = c = #"\\" orelse c = #"\"" orelse c = #"?" orelse c = #"'"

  fun toC c =
    if isQuotedInC c then escaped c
    else if Ascii.isPrint c then str c
    else if isLettered c then lettered c
    else numeric (8, c)

  fun fromLetter (letter, rest) =
    let
      fun loop i =
        if i = size letters then NONE
        else if Raw.sub (letters, i) = letter then SOME (Raw.chr (i + 7), rest)
        else loop (i + 1)
    in loop 0 end

  fun digitValue c = Raw.fromInt32 (Bits.signed32 (Ascii.digitValue c))

  (* The character whose code is written in `fewest` to `most` digits. *)
  fun code (base, fewest, most) getc source =
    let
      fun finish (count, value, source) =
        if count >= fewest then SOME (Raw.chr value, source) else NONE
      fun loop (count, value, source) =
        if value > 255 then NONE
        else
          case if count < most then getc source else NONE of
            SOME (c, rest) =>
              if digitValue c < base then loop (count + 1, value * base + digitValue c, rest)
              else finish (count, value, source)
          | NONE => finish (count, value, source)
    in loop (0, 0, source) end

  (* The character that follows a caret. *)
  fun control getc source =
    case getc source of
      SOME (c, rest) =>
        if #"@" <= c andalso c <= #"_" then SOME (Raw.chr (ord c - 64), rest) else NONE
    | NONE => NONE

  (* The source after a backslash, white space and a backslash, if it starts with them. *)
  fun gap getc source =
    case getc source of
      SOME (#"\\", rest) =>
        (case getc rest of
           SOME (c, rest) =>
             (case if Ascii.isSpace c then getc (StringCvt.skipWS getc rest) else NONE of
                SOME (#"\\", rest) => SOME rest
              | _ => NONE)
         | NONE => NONE)
    | _ => NONE

  fun skipGaps getc source =
    case gap getc source of
      SOME rest => skipGaps getc rest
    | NONE => source

  (* One character; `escape` reads what follows a backslash. *)
  fun character escape getc source =
    case getc source of
      SOME (#"\\", after) =>
        (case getc after of
           SOME (c, rest) => escape (c, rest, after)
         | NONE => NONE)
    | SOME (c, rest) => if isPlain c then SOME (c, rest) else NONE
    | NONE => NONE

  fun scanSml getc source =
    let
      fun escape (#"^", rest, _) = control getc rest
        | escape (#"u", rest, _) = code (16, 4, 4) getc rest
        | escape (c, rest, after) =
            if c = #"\\" orelse c = #"\"" then SOME (c, rest)
            else if Ascii.isDigit c then code (10, 3, 3) getc after
            else fromLetter (c, rest)
    in
      case character escape getc (skipGaps getc source) of
        SOME (c, rest) => SOME (c, skipGaps getc rest)
      | NONE => NONE
    end

  fun scanC getc source =
    let
      fun escape (#"^", rest, _) = control getc rest
        | escape (#"x", rest, _) = code (16, 1, Block.maxLen) getc rest
        | escape (c, rest, after) =
            if isQuotedInC c then SOME (c, rest)
            else if Ascii.isDigit c then code (8, 1, 3) getc after
            else fromLetter (c, rest)
    in character escape getc source end
end
