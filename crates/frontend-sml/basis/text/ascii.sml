(* internal: structure Ascii *)

(* Classes of characters, and their cases. Nothing above 127 belongs to any class. *)
structure Ascii =
struct
  local
    val plus = _prim "i32.add" : char * int32 -> char
    val distance = _prim "i32.sub" : char * char -> char
    fun between (c, first, last) = distance (c, first) <= distance (last, first)
    val code = _prim "cast" : char -> word32
    fun folded c = (_prim "i32.or" : char * int32 -> char) (c, 32)
  in
    fun isAscii c = c <= #"\127"
    fun isDigit c = between (c, #"0", #"9")
    fun isLower c = between (c, #"a", #"z")
    fun isUpper c = between (c, #"A", #"Z")
    fun isAlpha c = isLower (folded c)
    fun isAlphaNum c = isAlpha c orelse isDigit c
    fun isHexDigit c = isDigit c orelse between (folded c, #"a", #"f")
    fun isSpace c = c = #" " orelse between (c, #"\t", #"\r")
    fun isPrint c = between (c, #" ", #"~")
    fun isGraph c = between (c, #"!", #"~")
    fun isPunct c = isGraph c andalso not (isAlphaNum c)
    fun isCntrl c = c < #" " orelse c = #"\127"
    fun toLower c = if isUpper c then plus (c, 32) else c
    fun toUpper c = if isLower c then plus (c, ~32) else c

    (* 16 for a character that is not a hexadecimal digit. *)
    fun digitValue c =
      if isDigit c then code (distance (c, #"0"))
      else if between (folded c, #"a", #"f") then code (plus (distance (folded c, #"a"), 10))
      else 0w16

    (* The source after a word, which is given in lower case and matches in any. *)
    fun skipWord word getc source =
      let
        fun loop (i, source) =
          if i = Raw32.size word then SOME source
          else
            case getc source of
              SOME (c, rest) =>
                if toLower c = Raw32.sub (word, i) then loop (Raw32.++ (i, 1), rest) else NONE
            | NONE => NONE
      in loop (0, source) end
  end
end
